import { apiRoute } from "@/app/api/handler";
import { openApiDocument } from "./document";

export const dynamic = "force-dynamic";

export const GET = apiRoute("open", async () => openApiDocument());
