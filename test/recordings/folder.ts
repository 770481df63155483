import path from "node:path";

export const RECORDINGS = path.resolve(import.meta.dirname, "../..", process.env.RECORDINGS ?? "../shared/recordings");
