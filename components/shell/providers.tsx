"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { type ReactNode, useState } from "react";
import { ApiError } from "@/domain/errors";

/** Back undoes a choice. Typing, and what a page corrects by itself, ask for `replace`. */
const EACH_CHOICE_IS_A_STEP = { history: "push" } as const;

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // The server is often on loopback, where the browser's idea of being offline does not apply.
      mutations: { networkMode: "always" },
      queries: {
        networkMode: "always",
        staleTime: 2_000,
        retry: (failures, error) => failures < 1 && error instanceof ApiError && error.status === 0,
      },
    },
  });
}

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createQueryClient);
  return (
    <NuqsAdapter defaultOptions={EACH_CHOICE_IS_A_STEP}>
      <QueryClientProvider client={client}>{children}</QueryClientProvider>
    </NuqsAdapter>
  );
}
