import { arrivalOf, type Arrival as Outlined, type SentOutline } from "@/diagnosis/calls/arrival";
import type { CallRecord } from "@/domain/calls/record";
import { isOffTime } from "@/domain/health/arrival";
import { toIso } from "@/domain/time";
import { settingsOf, toRow } from "./call-row";
import { createContentIds, type Shared } from "./content-ids";
import { recordText, withRecordId } from "./record-text";

/** A call as it waits for its commit. Its row is text already, so that the many objects that it was made from die young. */
export interface NewCall {
  id: string;
  time: number;
  account: string;
  service: string;
  /** An estimated time differs on each import, and a log's time differs from the one that a hook gave the same call. */
  isKnownById: boolean;
  isTimeKnown: boolean;
  source: Shared;
  settings: Shared;
  record: string;
  /** For the diagnosis, if it has an outline. */
  outlined?: Outlined;
}

interface Report {
  call: CallRecord;
  outline?: SentOutline;
  imported?: boolean;
}

/** When a batch came. */
export interface Arrival {
  time: number;
  iso: string;
}

export const arrivalAt = (time: number): Arrival => ({ time, iso: toIso(time) });

const sourceOf = createContentIds();
const sharedSettings = createContentIds();

/** The time of arrival is stored only where it is far from the call's own. */
export function newCall({ call, outline, imported }: Report, arrival?: Arrival): NewCall {
  const time = Date.parse(call.time);
  const source = sourceOf([call.environment, call.service, call.release, call.route, call.model]);
  const settings = sharedSettings(settingsOf(call));
  const offTime = arrival && !call.time_estimated && isOffTime(time, arrival.time);
  return {
    id: call.id,
    time,
    account: call.account,
    service: call.service,
    isKnownById: Boolean(imported || call.time_estimated),
    isTimeKnown: !call.time_estimated,
    source,
    settings,
    record: recordText(toRow(call, source.id, settings.id, offTime ? arrival.iso : undefined)),
    outlined: outline && arrivalOf(call, outline, source.id),
  };
}

/** The call's own id, and those of the calls that its outline names. */
export interface CallIds {
  id: string;
  base?: string;
  previous?: string;
}

export function idsOf({ id, outlined }: NewCall): CallIds {
  return { id, base: outlined?.outline.base?.id, previous: outlined?.outline.previous_message_id };
}

/** A copy with other ids. One that is not given stays. */
export function withIds(call: NewCall, { id, base, previous }: CallIds): NewCall {
  const renamed = { ...call, id, record: withRecordId(call.record, call.id, id) };
  if (!call.outlined) return renamed;
  const outline = { ...call.outlined.outline };
  if (base && outline.base) outline.base = { ...outline.base, id: base };
  if (previous) outline.previous_message_id = previous;
  return { ...renamed, outlined: { ...call.outlined, id, outline } };
}
