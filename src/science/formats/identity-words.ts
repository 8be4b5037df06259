// The words of headers, as patterns, spelled without accents, spaces or punctuation. The languages, in the order of
// each list: English, Dutch, German, French, Spanish, Italian, Portuguese, Turkish, Chinese.
export const anyOf = (...lists: string[]): string => `(?:${lists.join(' ').split(' ').join('|')})`;

/** Beside a column for the first or the last name, most of these mean the other one. */
export const NAME = anyOf(
  'names? (?:real|firstandlast)names? naam nom nombres? nome nominativo',
  'adi?(?:ve)?soyadi? isim (?:ogrenci|ogrencinin|veli|velinin|anne|baba|ogretmen)adi 姓名 名字',
);
export const FIRST_NAME = anyOf(
  '(?:first|given|fore|christian|f)names? voorna(?:am|men) vornamen? prenoms? primernombre primeironome',
);
export const MIDDLE_NAME = anyOf('middle(?:names?|initials?) tussenvoegsels? segundonombre nomedomeio');
export const LAST_NAME = anyOf(
  '(?:last|family|sur|l)names? (?:achter|familie)naam (?:nach|familien)name nomdefamille',
  '(?:primer|segundo)?apellidos? cognome sobrenome apelido ultimonome soyadi? soyisim 姓氏?',
);
export const CONTACT = anyOf(
  'contact(?:details|info|information)? e?mail(?:address|adres|adresse)? (?:cell|tele)?phone cell(?:number|no)',
  'tel mobile whatsapp telefoon mobiel gsm kontakt telefon handy mobil courriel portable',
  '(?:adresse|direccion(?:de)?|indirizzo|endereco(?:de)?)(?:e?mail|correo|electronique)',
  'contacto correo telefono movil celular postaelettronica cellulare recapito contato telefone telemovel',
  'eposta(?:adresi)? (?:cep)?telefonu? 电子邮件 电子邮箱 邮箱 电话 手机 联系方式 電話',
);
export const BIRTH = anyOf(
  'dob born(?:on)? birthdate birthday date(?:of)?birth geb(?:oorte|urts)?datum geb geboren(?:op|am)? geburtstag',
  'date(?:de)?naissance nee?le (?:fecha(?:de)?)?nacimiento data(?:di)?nascita nat[oa]{1,2}il (?:data(?:de)?)?nascimento',
  'dogumtarihi 出生日期 出生年月日? 生日',
);
export const OTHER_DETAIL = anyOf(
  '(?:nick|user|maiden|preferred)names? initials signature signedby address(?:line)? street housenumber post(?:al)?code',
  'zip(?:code)? placeofbirth birthplace (?:student|pupil)(?:number|no|id)',
  'roepnaam voorletters adres straat huisnummer geboorteplaats leerlingnummer',
  'geburtsname geburtsort adresse anschrift strasse hausnummer plz postleitzahl matrikelnummer',
  'codepostal direccion domicilio codigopostal indirizzo endereco morada cep adresi postakodu 地址 住址 邮编 学号',
);
/** A study has no use for these, and they do the most harm if they get out. */
export const NEVER_KEPT = anyOf(
  'ssn socialsecurity national(?:id|insurance) nhs(?:number|no) idcard passport iban bankaccount accountnumber ip(?:v)?',
  'bsn burgerservicenummer rijksregisternummer (?:bank)?rekeningnummer paspoort kontonummer',
  'dni pasaporte codicefiscale cpf nif tckimlik 身份证 护照',
);

/** People other than the participant. A column under such a word alone holds their names. */
export const OTHER_PERSON = anyOf(
  '(?:parent|guardian|carer|caregiver|mother|father|teacher)s? nextofkin contactperson',
  '(?:ouder|verzorger)s? voogd moeder vader leerkracht eltern erziehungsberechtigte[rn]? mutter vater lehrer(?:in)?',
  'mere pere tuteur enseignante? madre padre tutor genitore responsavel encarregadodeeducacao',
  'veli(?:nin)? ogretmen 家长 监护人 父亲 母亲 老师',
);
/** These say whose a name or a number is, but alone could mean anything. */
export const OTHERS = anyOf('emergency mum mom dad nood notfall urgence emergencia mae pai anne baba 紧急');
export const PUPIL = anyOf(
  '(?:student|pupil|child)s? leerling kind(?:es)? schuler(?:s|in)? eleve enfant alumn[oa] estudiante',
  'alunn[oa] alun[oa] crianca ogrenci(?:nin)? 学生',
);
export const PARTICIPANT = anyOf(
  PUPIL,
  '(?:participant|subject|respondent|recipient|patient)s? deelnemer teilnehmers? participante partecipante',
);

export const BEFORE = anyOf(
  'whatis your full legal home work private personal postal primary secondary first second main daytime and or',
  'volledige numero(?:de|di)? 家庭 联系',
);
export const AFTER = anyOf(
  'number no nr nummer completo? electronico legal numarasi 号码? and or und et en y e',
  'ddmmyyyy mmddyyyy yyyymmdd ddmmjjjj ttmmjjjj jjmmaaaa ddmmaaaa',
);
export const OF = anyOf('of ofthe van vande vanhet des der du de del dela dell della do da');
