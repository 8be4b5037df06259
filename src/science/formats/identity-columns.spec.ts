import { describe, expect, it } from '@jest/globals';
import { holdsContact, identityPartOf, looksLikeIdentity } from './identity-columns.js';

describe('a column', () => {
  it.each(
    Object.entries({
      name: "Name|Child's name|Name des Kindes|Nombre y apellidos|Adı Soyadı|姓名|Nome completo|Nome do aluno",
      firstName: 'first_name|Prénom|Ad|Legal first name',
      lastName: 'LastName|Achternaam|Cognome|Soyad|Sobrenome',
      contact: 'E-mail address|Phone number|E-mailadres|Telefoonnummer|Correo electrónico|Adresse e-mail|contact',
      dateOfBirth:
        'Date of birth (dd/mm/yyyy)|D.O.B.|Born|Geburtsdatum|Date de naissance|Data di nascita|Doğum tarihi|' +
        'Data de nascimento|出生日期',
      details:
        'parent_email|Guardian 1 name|Name of parent/guardian|Parent 2 e-mail|Emergency contact|Mother|Guardian|' +
        "Naam ouder|Parent/Carer|Teacher|Mother's date of birth|Contact name|Nome da mãe|Veli adı soyadı|家长电话|" +
        'Straße|address2|Initials|Student number',
      neverKept: 'SSN|IP address|Passport no.|Parent IBAN|Bank account number|CPF',
    }),
  )('holds the %s under %s', (part, headers) => {
    expect(headers.split('|').filter((header) => identityPartOf(header) !== part)).toEqual([]);
  });

  it.each([
    ...['age', 'birth_year', 'school_name', 'email_hours', 'phone_use', 'naming_speed', 'native', 'nombre_de_mots'],
    ...['ad_count', 'ad_2', 'ad_name', 'mother_tongue', 'parent_education', 'guardian_consent', 'student', 'mae'],
  ])('named %s is no identity', (name) => expect(looksLikeIdentity(name)).toBe(false));
});

describe('a cell', () => {
  it.each(['ann@example.org', 'Bo <bo@mail.example.org>', '+31612345678', '+1 (202) 555-0123', '0031 6 12345678'])(
    'with %s holds a contact',
    (text) => expect(holdsContact(text)).toBe(true),
  );

  it.each(['@home', '3@2.50', '+1.23456789', '+12', '1053853163', '001234567890', '2015-04-03'])(
    'with %s does not',
    (text) => expect(holdsContact(text)).toBe(false),
  );
});
