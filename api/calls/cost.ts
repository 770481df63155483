import { z } from "zod";
import { listPrices, overridePrice, removeOverride } from "@/db/cost/prices";
import { readWaste } from "@/db/cost/read-waste";
import { CAUSES } from "@/domain/causes/causes";
import { modelPriceSchema, priceOverrideSchema } from "@/domain/cost/prices";
import { WASTE_METHOD, wasteSchema } from "@/domain/cost/waste";
import { ApiError } from "@/domain/errors";
import { scopeParams, toScope } from "@/domain/metrics/query";
import { storableText } from "@/domain/text";
import { listOf, operation } from "../core/operation";

export const getWaste = operation({
  route: "GET /api/v1/waste",
  scope: "read",
  underLimit: "handler",
  summary: "Estimate what edits cost",
  description: WASTE_METHOD,
  query: z
    .strictObject({
      ...scopeParams,
      cause: z.enum(CAUSES).optional(),
      path: z.string().transform(storableText).optional(),
    })
    .transform((params, context) => ({ ...toScope(params, context), cause: params.cause, path: params.path })),
  result: wasteSchema,
  async handle({ db, query, within }) {
    const waste = await readWaste(db, query);
    if (!within || waste.unpriced_models.length === 0) return waste;
    // Lost thinking is priced by the model that made it, which may have been another service's.
    const own = (await listPrices(db, within)).map(({ model }) => model);
    return { ...waste, unpriced_models: waste.unpriced_models.filter((model) => own.includes(model)) };
  },
});

export const getPrices = operation({
  route: "GET /api/v1/prices",
  scope: "read",
  underLimit: "handler",
  summary: "List the prices of the models in use",
  result: listOf("prices", modelPriceSchema),
  handle: async ({ db, within }) => ({ prices: await listPrices(db, within) }),
});

export const putPrice = operation({
  route: "PUT /api/v1/prices",
  scope: "admin",
  summary: "Override a model's price",
  body: priceOverrideSchema,
  describe: ({ body: { model, ...price } }) => ({
    target: `price of ${model}`,
    details: Object.entries(price).map(([name, dollars]) => `${name}: ${dollars}`),
  }),
  handle: ({ db, body }) => overridePrice(db, body),
});

export const deletePrice = operation({
  route: "DELETE /api/v1/prices/{id}",
  scope: "admin",
  summary: "Return a model to its list price",
  description: "The id is the model's name.",
  describe: ({ id }) => ({ target: `price of ${storableText(id)}` }),
  async handle({ db, id }) {
    if (!(await removeOverride(db, storableText(id))))
      throw new ApiError(404, "not_found", "This model has no override.");
  },
});
