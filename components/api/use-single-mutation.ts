"use client";

import { type UseMutationOptions, type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useRef } from "react";

/** A mutation that is not begun again while it runs. A double click comes before its button is drawn as disabled. */
export function useSingleMutation<Result, Input = void>(
  options: Omit<UseMutationOptions<Result, Error, Input>, "onSettled">,
): UseMutationResult<Result, Error, Input> {
  const isRunning = useRef(false);
  const mutation = useMutation({
    ...options,
    onSettled() {
      // After the outcome is drawn, which takes a turn of the event loop.
      setTimeout(() => {
        isRunning.current = false;
      });
    },
  });
  const mutate: typeof mutation.mutate = (...input) => {
    if (isRunning.current) return;
    isRunning.current = true;
    mutation.mutate(...input);
  };
  return { ...mutation, mutate };
}
