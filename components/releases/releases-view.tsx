"use client";

import { type ReactNode, useState } from "react";
import { grouped } from "@/domain/grouped";
import { DEFAULT_TOLERANCE, type ListedRelease, RELEASE_LIMITS } from "@/domain/releases/comparison";
import { useApi } from "../api/use-api";
import { usePageScope } from "../filters/page-scope";
import { EnvironmentSelect, FilterChip } from "../filters/scope-bar";
import { Button, ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Code, CodeBlock } from "../ui/code";
import { Notice } from "../ui/notice";
import { Empty, QueryView } from "../ui/states";
import { ReleaseRow } from "./release-row";

const SHOWN = { services: 8, releases: 3 };

function ServiceCard({
  releases,
  withEnvironment,
}: {
  releases: ListedRelease[];
  withEnvironment: boolean;
}): ReactNode {
  const [shown, setShown] = useState(SHOWN.releases);
  const { service, environment } = releases[0] as ListedRelease;
  return (
    <Card flush title={withEnvironment ? `${service} in ${environment}` : service}>
      <ol aria-label={`Releases of ${service}`}>
        {releases.slice(0, shown).map((release) => (
          <ReleaseRow key={release.release} listed={release} />
        ))}
      </ol>
      {releases.length > shown && (
        <div className="border-t px-2 py-1.5">
          <Button variant="ghost" size="small" onClick={() => setShown(shown + SHOWN.releases)}>
            Show older releases
          </Button>
        </div>
      )}
    </Card>
  );
}

function Services({ rows }: { rows: ListedRelease[] }): ReactNode {
  const [shown, setShown] = useState(SHOWN.services);
  if (rows.length === 0) {
    return (
      <Card>
        <Empty title="No releases here yet" action={<ButtonLink href="/setup">Set up</ButtonLink>}>
          Give your monitor a <Code>release</Code>. Each one appears with its first call.
        </Empty>
      </Card>
    );
  }
  const services = [...grouped(rows, ({ environment, service }) => JSON.stringify([environment, service]))];
  const withEnvironment = new Set(rows.map(({ environment }) => environment)).size > 1;
  return (
    <>
      {services.slice(0, shown).map(([key, releases]) => (
        <ServiceCard key={key} {...{ releases, withEnvironment }} />
      ))}
      {services.length > shown && (
        <Button className="self-start" onClick={() => setShown(shown + SHOWN.services)}>
          Show more services
        </Button>
      )}
      {rows.length === RELEASE_LIMITS.listed && <Notice>These are the newest {RELEASE_LIMITS.listed} releases.</Notice>}
      <Card
        title="Stop a bad release in your pipeline"
        description={`This command gives the same verdict as its exit code. A release passes once a rise of ${DEFAULT_TOLERANCE * 100} percentage points is ruled out.`}
      >
        <CodeBlock code="bindwatch gate --service SERVICE --release RELEASE --wait 30" label="command" />
      </Card>
    </>
  );
}

export function ReleasesView(): ReactNode {
  const { filters, setFilter, ready, environments } = usePageScope();
  const { environment, service = [] } = filters;
  const query = useApi("/api/v1/releases/history", { environment, service }, { enabled: ready });
  return (
    <>
      <section aria-label="Filters" className="flex flex-wrap items-center gap-2">
        <EnvironmentSelect />
        {service.map((name) => (
          <FilterChip
            key={name}
            name="Service"
            value={name}
            onRemove={() =>
              setFilter(
                "service",
                service.filter((other) => other !== name),
              )
            }
          />
        ))}
      </section>
      <QueryView query={ready ? query : { ...environments, data: undefined }} height={360}>
        {({ rows }) => <Services rows={rows} />}
      </QueryView>
    </>
  );
}
