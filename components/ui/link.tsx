import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Pages are dynamic and hold hundreds of links, so none is fetched ahead. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
