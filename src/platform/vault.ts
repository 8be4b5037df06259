import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const FORMAT_VERSION = 1;
const NONCE_END = 1 + 12;
const TAG_END = NONCE_END + 16;

/**
 * Encrypts under IDENTITY_KEY, as a version byte, a nonce, a tag and the text. What is sealed for one owner's id opens
 * for no other, so a row that is copied to someone else shows nothing.
 */
export class Vault {
  private readonly key: Buffer;

  constructor(readonly identityKey: string) {
    this.key = Buffer.from(hkdfSync('sha256', identityKey, '', 'sightline vault', 32));
  }

  sealBytes(ownerId: string, plain: Uint8Array): Uint8Array<ArrayBuffer> {
    const nonce = randomBytes(NONCE_END - 1);
    const cipher = createCipheriv(CIPHER, this.key, nonce).setAAD(Buffer.from(ownerId));
    const text = [cipher.update(plain), cipher.final()];
    return Buffer.concat([Buffer.of(FORMAT_VERSION), nonce, cipher.getAuthTag(), ...text]);
  }

  openBytes(ownerId: string, sealed: Uint8Array): Buffer {
    if (sealed[0] !== FORMAT_VERSION) throw new Error(`Sealed format ${sealed[0]} is not known.`);
    const decipher = createDecipheriv(CIPHER, this.key, sealed.subarray(1, NONCE_END))
      .setAAD(Buffer.from(ownerId))
      .setAuthTag(sealed.subarray(NONCE_END, TAG_END));
    const plain = decipher.update(sealed.subarray(TAG_END));
    // In this mode it adds no bytes, and only checks the tag.
    decipher.final();
    return plain;
  }

  seal(ownerId: string, data: object | string): Uint8Array<ArrayBuffer> {
    return this.sealBytes(ownerId, Buffer.from(JSON.stringify(data)));
  }

  open<Data>(ownerId: string, sealed: Uint8Array): Data {
    return JSON.parse(this.openBytes(ownerId, sealed).toString()) as Data;
  }
}
