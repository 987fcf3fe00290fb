import { button, counted, find, make } from "./dom.js";

/** @import { Corrections } from "./corrections.js" */
/** @import { Session } from "./session.js" */

/**
 * Says above the lines all that they do not show, for as long as that is so.
 * @param {Session} session
 * @param {Corrections} corrections
 */
export function showAlerts(session, corrections) {
  /**
   * @param {string} message
   * @param {Record<string, () => unknown>} actions
   */
  const alert = (message, actions) => make("p", "", make("span", "", message), ...Object.entries(actions).map(([label, run]) => button("link", run, label)));
  const retry = { Retry: () => session.retry() };
  const element = find("#alerts");
  session.addEventListener("change", () => {
    const { leftOut = [] } = session.work ?? {};
    const failed = session.shown.papers.filter((_, doc) => session.shown.outcomes[doc].failure).map(({ record }) => record.id);
    const missing = [...new Set([...leftOut.map(({ name }) => name), ...failed])];
    const unapplied = corrections.unapplied();
    const alerts = [];
    if (session.problem) alerts.push(alert(session.problem, retry));
    if (missing.length > 0) {
      const mayPass = failed.length > 0 || leftOut.some(({ file }) => file);
      alerts.push(alert(`${counted(missing.length, "file")} left out: ${missing.join(", ")}`, { Why: () => find("#show-case").click(), ...(mayPass ? retry : {}) }));
    }
    if (unapplied.length > 0) {
      alerts.push(alert(`${counted(unapplied.length, "correction")} not applied. ${unapplied.at(-1)}`, { Review: () => find("#show-pins").click() }));
    }
    // A screen reader would say it again, and a button would lose the focus.
    if (alerts.map((p) => p.textContent).join("") !== element.textContent) element.replaceChildren(...alerts);
  });
}
