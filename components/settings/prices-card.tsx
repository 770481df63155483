"use client";

import type { ReactNode } from "react";
import { type ModelPrice, PRICE_NAMES, type Price } from "@/domain/cost/prices";
import { request } from "../api/request";
import { useApi, useChange } from "../api/use-api";
import { actionsColumn } from "../ui/actions-column";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { DeleteButton } from "../ui/delete-button";
import { DialogButton } from "../ui/dialog";
import { Field, Input } from "../ui/field";
import { Form, type Values } from "../ui/form";
import { Empty, QueryView } from "../ui/states";
import { type Column, Table } from "../ui/table";

const KINDS = Object.keys(PRICE_NAMES) as (keyof Price)[];

function PriceForm({ model, price }: ModelPrice): ReactNode {
  const change = useChange((values: Values) => {
    const given = Object.fromEntries(KINDS.map((kind) => [kind, Number(values[kind])])) as Price;
    return request("PUT /api/v1/prices", { body: { model, ...given } });
  });
  return (
    <Form change={change} submit="Save" success="Saved. Estimates use this price, for past calls too.">
      {KINDS.map((kind) => (
        <Field key={kind} label={PRICE_NAMES[kind]}>
          <Input name={kind} type="number" min={0} step="any" required defaultValue={price?.[kind]} />
        </Field>
      ))}
    </Form>
  );
}

const sourceOf = ({ price, overridden }: ModelPrice): string => (overridden ? "Yours" : price ? "List" : "No price");

const COLUMNS: Column<ModelPrice>[] = [
  { id: "model", header: "Model", value: ({ model }) => model, className: "wrap-anywhere min-w-40" },
  {
    id: "source",
    header: "Price",
    value: sourceOf,
    cell: (row) => <Badge tone={row.price ? "neutral" : "warning"}>{sourceOf(row)}</Badge>,
  },
  ...KINDS.map((kind) => ({
    id: kind,
    header: PRICE_NAMES[kind],
    numeric: true,
    value: ({ price }: ModelPrice) => price?.[kind],
    cell: ({ price }: ModelPrice) => price && `$${price[kind]}`,
  })),
  actionsColumn<ModelPrice>((row) => (
    <>
      <DialogButton
        variant="ghost"
        label="Set"
        aria-label={`Set the price of ${row.model}`}
        title={`The price of ${row.model}`}
        description="In US dollars for a million tokens."
      >
        <PriceForm {...row} />
      </DialogButton>
      {row.overridden && (
        <DeleteButton
          verb="Reset"
          subject={`the price of ${row.model}`}
          consequence="Estimates go back to the list price, or to tokens alone if the model is not listed."
          route="DELETE /api/v1/prices/{id}"
          id={row.model}
        />
      )}
    </>
  )),
];

export function PricesCard(): ReactNode {
  return (
    <Card
      flush
      title="Prices"
      description="US dollars for a million tokens, for estimates of waste. Set your own where the list lacks a model, or you pay another price."
    >
      <QueryView query={useApi("/api/v1/prices")}>
        {({ prices }) => (
          <Table
            id="prices"
            label="Prices"
            rows={prices}
            columns={COLUMNS}
            rowKey={({ model }) => model}
            searchable={false}
            empty={<Empty title="No model has been called yet" />}
          />
        )}
      </QueryView>
    </Card>
  );
}
