import { getPrices, putPrice } from "@/api/calls/cost";
import { route } from "@/api/core/route";

export const GET = route(getPrices);
export const PUT = route(putPrice);
