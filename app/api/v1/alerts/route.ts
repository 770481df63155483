import { listAlerts } from "@/alerts/list-alerts";
import { apiRoute } from "@/app/api/handler";
import { database } from "@/app/database";

export const GET = apiRoute("read", async () => ({ alerts: await listAlerts(database()) }));
