import { describe, expect, it } from '@jest/globals';
import { looksLikeIdentity } from './identity-columns.js';

describe('a column', () => {
  it.each([
    ...['Name', 'first_name', 'LastName', 'E-mail address', 'parent_email', 'Phone number', 'Date of birth', 'DOB'],
    ...["Child's name", 'Achternaam', 'E-mailadres', 'Telefoonnummer', 'Geburtsdatum', 'Straße', 'Prénom'],
    ...['Date de naissance', 'Nombre y apellidos', 'Correo electrónico', 'Cognome', 'Data di nascita', 'address2'],
  ])('named %s is an identity', (name) => expect(looksLikeIdentity(name)).toBe(true));

  it.each(['age', 'birth_year', 'school_name', 'email_hours', 'phone_use', 'naming_speed', 'native', 'nombre_de_mots'])(
    'named %s is not',
    (name) => expect(looksLikeIdentity(name)).toBe(false),
  );
});
