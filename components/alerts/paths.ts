export const ALERTS = "/api/v1/alerts";
export const HISTORY = "/api/v1/alerts/history";
export const RULES = "/api/v1/alert-rules";
export const CHANNELS = "/api/v1/channels";
export const SILENCES = "/api/v1/silences";
