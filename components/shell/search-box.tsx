"use client";

import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode, SubmitEvent } from "react";
import { withParams } from "../api/request";
import { Input } from "../ui/field";

const NAME = "Find a request, message, conversation, user or trace";

export function SearchBox(): ReactNode {
  const router = useRouter();
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const search = String(new FormData(event.currentTarget).get("search")).trim();
    if (!search) return;
    router.push(withParams("/conversations", { search, environments: "all" }));
    event.currentTarget.reset();
  }
  return (
    <search aria-label="Everywhere" className="max-lg:order-1 max-lg:w-full">
      {/* The action serves a search that is made before the script has loaded. */}
      <form action="/conversations" onSubmit={submit} className="relative">
        <Search aria-hidden className="pointer-events-none absolute top-2 left-2.5 size-4 text-muted" />
        <input type="hidden" name="environments" value="all" />
        <Input
          type="search"
          name="search"
          aria-label={NAME}
          title={NAME}
          placeholder="Id, user or trace"
          autoComplete="off"
          className="w-full pl-8"
        />
      </form>
    </search>
  );
}
