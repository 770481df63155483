export const BASE64URL = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

const SEXTETS = Uint8Array.from({ length: 128 }, (_, code) => BASE64URL.indexOf(String.fromCharCode(code)));

/** The six bits that a digit of base64url stands for. */
export const sextetAt = (digits: string, at: number): number => SEXTETS[digits.charCodeAt(at)] as number;
