import { route } from "@/api/core/route";
import { readOpenApi } from "@/api/table";

export const GET = route(readOpenApi);
