// A saved case is JSONL records, which the command line reads. What only the page
// needs is under each record's "page".

import { nameOf, newPaper, newWork } from "./store.js";

export const caseExtension = ".thence";

/**
 * @param {Work} work
 * @param {Pin[]} refused these would fail the command line
 */
export function spellCase(work, refused) {
  const whole = { name: nameOf(work), documents: work.papers.length, leftOut: work.leftOut.map(({ name, why }) => ({ name, why })) };
  return work.papers.map(({ record, pins, lost, checked }, doc) => {
    const page = { ...(doc === 0 ? whole : {}), held: pins.filter((pin) => refused.includes(pin)), lost, checked };
    return `${JSON.stringify({ ...record, schema: 1, pins: pins.filter((pin) => !refused.includes(pin)), page })}\n`;
  });
}

/** @param {File} file */
export async function readCase(file) {
  const damaged = new Error(`${file.name} is not a whole case: it may have been cut short or changed.`);
  /** @type {(InputRecord & {page?: Partial<Work & Paper> & {held?: Pin[], documents?: number}})[]} */
  const records = await file.text().then((text) => text.trim().split(/[\r\n]+/).map((line) => JSON.parse(line))).catch(() => Promise.reject(damaged));
  if (records.some((record) => Number(record?.schema) > 1)) throw new Error(`${file.name} was saved by a newer Thence. Upgrade to open it.`);
  if (records.some((record) => typeof record?.text !== "string" || typeof record.id !== "string")) throw damaged;
  if (records.length < (records[0].page?.documents ?? 0)) throw damaged;
  const papers = records.map(({ page: { held = [], lost = [], checked = [] } = {}, ...record }) => (
    { ...newPaper({ ...record, pins: [...(record.pins ?? []), ...held] }), lost, checked }
  ));
  const { name = file.name.slice(0, -caseExtension.length), leftOut = [] } = records[0].page ?? {};
  return newWork({ name, leftOut, papers });
}
