"use client";

import type { UseMutationResult } from "@tanstack/react-query";
import { ApiError } from "@/domain/errors";
import { send } from "./request";
import type { BodyOf, Route } from "./types";
import { useSingleMutation } from "./use-single-mutation";

/** Signs in or out, then loads a page afresh, so that nothing fetched as someone else stays in memory. */
export function useSessionChange<Name extends Extract<Route, `POST /api/auth/${string}`>>(
  route: Name,
  next: string,
): UseMutationResult<unknown, Error, BodyOf<Name>> {
  return useSingleMutation({
    mutationFn: (body: BodyOf<Name>) => send(route, { body }),
    onSuccess: () => location.replace(next),
    onError(error) {
      // Whoever has lost their session is signed out already.
      if (route === "POST /api/auth/sign-out" && error instanceof ApiError && error.status === 401)
        location.replace(next);
    },
  });
}
