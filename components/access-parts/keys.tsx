"use client";

import type { UseMutationResult } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { request } from "../api/request";
import type { BodyOf } from "../api/types";
import { useChange } from "../api/use-api";
import { Button } from "../ui/button";
import type { Values } from "../ui/form";
import { Notice } from "../ui/notice";
import { limitIn } from "./limit";

type NewKey = Pick<BodyOf<"POST /api/v1/keys">, "name" | "scope"> & Values;

export function useCreateKey(): UseMutationResult<{ key: string }, Error, NewKey> {
  return useChange(({ name, scope, environment, ...values }: NewKey) =>
    request("POST /api/v1/keys", {
      body: { name, scope, environment: environment?.trim() || null, ...limitIn(values) },
    }),
  );
}

/** One click to a key, for the set-up page. */
export function CreateIngestKey({ onCreated }: { onCreated: (key: string) => void }): ReactNode {
  const { error, isPending, mutate } = useCreateKey();
  const create = (): void =>
    mutate({ name: "Made on the set-up page", scope: "ingest" }, { onSuccess: ({ key }) => onCreated(key) });
  return (
    <div className="flex flex-col items-start gap-2">
      <Button variant="primary" disabled={isPending} onClick={create}>
        <KeyRound aria-hidden />
        Create an ingest key
      </Button>
      {error && <Notice tone="danger">{error.message}</Notice>}
    </div>
  );
}
