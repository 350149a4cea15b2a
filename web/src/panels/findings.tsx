import type { Finding } from "../api/types";
import { count } from "../format";
import { useStore } from "../hooks";
import { FindingRow } from "./mentions";

const mostShown = 500;
const severities = ["error", "warning", "note"];

function Group({ name, findings }: { name: string; findings: Finding[] }) {
  if (findings.length === 0) return null;
  const sorted = [...findings].sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
  return (
    <>
      <h3>{name}</h3>
      {sorted.slice(0, mostShown).map((finding, position) => (
        <FindingRow key={position} finding={finding} />
      ))}
      {findings.length > mostShown && <p class="help">and {count(findings.length - mostShown)} more</p>}
    </>
  );
}

export function Findings() {
  const report = useStore().findings.value;
  if (!report) return <p class="empty">Checking…</p>;
  if (report.findings.length + report.in_play.length === 0) return <p class="empty">Nothing is wrong with this map.</p>;
  return (
    <div class="scroll findings">
      <Group name="Found by checking the map" findings={report.findings} />
      <Group name="Reported in play" findings={report.in_play} />
    </div>
  );
}
