const anyOf = (...lists: string[]): string => `(?:${lists.join(' ').split(' ').join('|')})`;

// Spelled without accents, spaces or punctuation. In each list: English, Dutch, German, French, Spanish, Italian.
const NAME = anyOf(
  'names? surname forename nickname username initials signature [fl]name',
  '(?:first|last|middle|given|family|maiden|real|sur)names?',
  'naam voornaam voornamen achternaam familienaam roepnaam voorletters tussenvoegsel',
  'vorname nachname familienname geburtsname',
  'nom prenom nomdefamille',
  'nombres? apellidos?',
  'nome cognome nominativo',
);
const CONTACT = anyOf(
  'contact e?mail phone telephone tel mobile cellphone address street postcode postalcode zip zipcode ipaddress ip',
  'telefoon mobiel gsm adres straat huisnummer',
  'telefon handy mobil adresse anschrift strasse hausnummer plz postleitzahl',
  'courriel portable codepostal',
  'correo telefono movil celular direccion domicilio codigopostal',
  'postaelettronica cellulare indirizzo',
);
const BIRTH = anyOf(
  'dob birthdate birthday dateofbirth datebirth',
  'geboortedatum',
  'geburtsdatum geburtstag',
  'date(?:de)?naissance',
  'fecha(?:de)?nacimiento',
  'data(?:di)?nascita',
);
const OFFICIAL_NUMBER = anyOf('ssn socialsecurity passport iban bsn dni codicefiscale');

const BEFORE = anyOf(
  'whatis your full home work private personal contact postal',
  '(?:participant|subject|respondent|recipient|student|pupil|child|patient|parent|guardian|mother|father|teacher)s?',
  'volledige deelnemer leerling ouder teilnehmer numero(?:de|di)?',
);
const AFTER = anyOf(
  'number no nr nummer completo? electronico and und et en y e',
  '(?:of|ofthe|du|de|del|des|van)?(?:participant|participante|partecipante|student|child|parent|deelnemer|teilnehmers?)',
  'ddmmyyyy mmddyyyy yyyymmdd',
);
const IDENTITY = anyOf(NAME, CONTACT, BIRTH, OFFICIAL_NUMBER);
const IDENTITY_HEADER = new RegExp(`^${BEFORE}{0,4}(?:${IDENTITY}${AFTER}{0,2}){1,3}$`);

/**
 * Whether a header names something that identifies a person. The whole header must do so: `parent_email` does, while
 * `email_hours` and `school_name` do not.
 */
export function looksLikeIdentity(name: string): boolean {
  const letters = name.normalize('NFD').toLowerCase().replaceAll('ß', 'ss').replace(/\P{L}/gu, '');
  return IDENTITY_HEADER.test(letters);
}
