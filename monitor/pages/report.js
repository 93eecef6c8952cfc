// The report, drawn once from the runs that are embedded in it.

const { runs, comparison } = JSON.parse(document.getElementById("data").textContent);
// Folders of one name go by the paths that were given.
const namesDiffer = new Set(runs.map(({ run }) => run)).size === runs.length;
runs.forEach((run, index) => Object.assign(run, { name: namesDiffer ? run.run : run.given, colour: colourOf(index) }));

const TITLES = { loss: "Loss", examples_per_second: "Examples a second", tokens_per_second: "Tokens a second", lr: "Learning rate", grad_norm: "Gradient norm" };
const distinct = (values) => [...new Set(values)];
const eventsOf = (run, name) => run.events.filter(({ event }) => event === name);
const restartsOf = (run, name) => eventsOf(run, "resume").filter(({ stage }) => stage === name).map(({ step }) => step);
const moment = (seconds) => `${new Date(seconds * 1000).toISOString().slice(0, 19).replace("T", " ")} UTC`;

function runTable() {
  return table("runs", ["Run", "State", "Ranks", "Restarts", "First started", "Why it ended"], runs.map((run) => [
    legend([run]),
    badge(run.state),
    String(run.ranks.length),
    String(Math.max(eventsOf(run, "start").length - 1, 0)),
    moment(eventsOf(run, "start")[0]?.time ?? run.started),
    prose(run.reason),
  ]));
}

function resultTable(name, entries) {
  // An unfinished stage has only its last evaluation.
  const numbers = entries.map(({ stage }) => (stage.state === "complete" ? stage.result : stage.scores));
  const fields = distinct(numbers.flatMap(Object.keys));
  return table(`result-${name}`, ["", ...entries.map(({ run }) => prose(run.name))], [
    ["state", ...entries.map(({ stage }) => badge(stage.state))],
    ...fields.map((field) => [field, ...numbers.map((values) => number(values[field]))]),
  ]);
}

function stageSection(name) {
  const entries = runs.flatMap((run) => run.stages.filter((stage) => stage.name === name && stage.state !== "pending").map((stage) => ({ run, stage })));
  if (!entries.length) return null;
  const fields = distinct(["loss", ...entries.flatMap(({ stage }) => Object.keys(stage.scores)), ...Object.keys(TITLES)]);
  const charts = fields.map((field) => chart(TITLES[field] ?? field, entries.map(({ run, stage }) => ({
    name: run.name,
    colour: run.colour,
    points: stage.curves[field],
    restarts: restartsOf(run, name),
  }))));
  const splits = entries.filter(({ stage }) => "compute" in stage.time_split).map(({ run, stage }) => {
    const seconds = Object.values(stage.time_split).reduce((sum, part) => sum + part);
    return element("div", {}, prose(`${run.name}: ${number(seconds)} s`), timeSplit(stage.time_split), element("p", {}));
  });
  const samples = entries.filter(({ stage }) => stage.samples.length).map(({ run, stage }) =>
    card(`${run.name}: samples at step ${number(stage.samples[0].step)}`, sampleList(stage.samples)));
  return [
    element("h2", {}, name),
    element("div", { class: "grid" }, charts, splits.length ? card("Where a step's time goes", splits) : null),
    element("div", { class: "grid" }, card("Counts and scores", resultTable(name, entries)), samples),
  ];
}

// Where a run has several stages of one task, such as two models to compare, their curves share charts.
function overlaySection(task) {
  const byRun = runs.map((run) => run.stages.filter((stage) => stage.task === task && stage.curves.loss).map((stage) => ({ run, stage })));
  if (byRun.every((stages) => stages.length < 2)) return null;
  const entries = byRun.flat();
  const fields = distinct([...entries.flatMap(({ stage }) => Object.keys(stage.scores)), "loss"]);
  const charts = fields.map((field) => chart(TITLES[field] ?? field, entries.map(({ run, stage }, index) => ({
    name: runs.length > 1 ? `${run.name}: ${stage.name}` : stage.name,
    colour: colourOf(index),
    points: stage.curves[field],
    restarts: restartsOf(run, stage.name),
  }))));
  return [element("h2", {}, `${task}: the stages together`), element("div", { class: "grid", id: `overlay-${task}` }, charts)];
}

function history(run, index) {
  return card(run.name, table(`history-${index}`, ["Time", "Event", "Stage", "Message"], run.events.map((event) => [
    moment(event.time),
    element("span", { class: event.level }, event.event === "message" ? event.level : event.event),
    event.stage,
    prose(event.message),
  ])));
}

document.title = `${runs.map(({ name }) => name).join(", ")} - kgtrain report`;
fill(document.querySelector("main"), {}, [
  element("h1", {}, "kgtrain report"),
  element("p", {}, "A dashed line marks a step at which a run resumed. On a long curve, each point is the mean of several logged steps."),
  card("Runs", runTable()),
  card("Settings that differ, and scores", table("comparison", comparison[0].map(prose), comparison.slice(1).map((row) => row.map(prose)))),
  distinct(runs.flatMap((run) => run.stages.map(({ task }) => task))).map(overlaySection),
  distinct(runs.flatMap((run) => run.stages.map(({ name }) => name))).map(stageSection),
  element("h2", {}, "Starts, stops and warnings"),
  runs.map(history),
]);
