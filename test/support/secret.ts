/** The installation's secret of every test. A server gets it from `startServer`, and this process by this import. */
export const ENCRYPTION_KEY = "an-encryption-key-for-the-tests-only";

process.env.BINDWATCH_ENCRYPTION_KEY = ENCRYPTION_KEY;
