export function isoText(postgresTime: string): string {
  return new Date(postgresTime).toISOString();
}
