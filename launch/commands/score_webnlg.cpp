#include "launch/commands/score_webnlg.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/files.h"
#include "base/log.h"
#include "inference/scoring/bert_score.h"
#include "inference/scoring/verdicts.h"
#include "launch/command_files.h"
#include "text/datasets/generated_graphs.h"
#include "text/datasets/graph_input.h"
#include "text/metrics/faithfulness.h"
#include "text/metrics/graph_metrics.h"
#include "text/metrics/hypotheses.h"
#include "text/metrics/text_metrics.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;
using Graphs = std::vector<GraphEntry>;

void require_one_each(const fs::path& file, std::size_t count, const char* unit, const Graphs& graphs) {
  if (count == graphs.size()) return;
  throw InputError(
      {{file},
       fmt::format("it has {} {}, but the references have {} entries", count, unit, graphs.size()),
       "give one for each entry, in order, and check --split"});
}

std::vector<Metric> only_chosen(std::vector<Metric> metrics, const MetricChoice& choice) {
  std::erase_if(metrics, [&](const Metric& metric) { return !choice.has(metric.name); });
  return metrics;
}

std::vector<Metric> score_graphs(const fs::path& file, const Graphs& graphs, const MetricChoice& choice) {
  const std::vector<TripleTexts> candidates = read_generated_graphs(file);
  require_one_each(file, candidates.size(), "entries", graphs);
  std::int64_t malformed = 0;
  for (const TripleTexts& triples : candidates)
    malformed += std::ranges::count_if(
        triples, [](const std::string& triple) { return split_fields(triple, " | ").size() != 3; });
  log_count(file, malformed, "triples that score 0 for not having three fields");
  std::vector<TripleTexts> references;
  for (const GraphEntry& graph : graphs) {
    references.emplace_back();
    for (const Triple& triple : graph.triples) references.back().push_back(as_text({triple}));
  }
  return only_chosen(graph_metrics(candidates, references), choice);
}

ExpectedTexts expected_of(const Graphs& graphs) {
  ExpectedTexts expected;
  for (const GraphEntry& graph : graphs) {
    if (graph.texts.empty())
      throw InputError(
          {graph.origin, "this entry has no reference text", "give references that have their texts"});
    expected.inputs.insert(composed(printable(as_text(graph.triples))));
    for (const Verbalisation& text : graph.texts) expected.references.push_back(text.text);
  }
  return expected;
}

Segments read_segments(const fs::path& file, const Graphs& graphs, std::int64_t references_each) {
  SystemTexts system = read_hypotheses(file, expected_of(graphs));
  if (!system.can_be(graphs.size())) require_one_each(file, system.texts.size(), "lines", graphs);
  system.keep_first(graphs.size());
  Segments segments;
  for (const GraphEntry& graph : graphs) {
    Segment segment{.hypothesis = system.texts[segments.size()], .origin = {file, std::ssize(segments) + 1}};
    for (std::int64_t i = 0; i < std::min(references_each, std::ssize(graph.texts)); ++i)
      segment.references.push_back(on_one_line(graph.texts[i].text));
    segments.push_back(std::move(segment));
  }
  return segments;
}

void write_official_webnlg_files(const Segments& segments, std::int64_t references_each,
                                 const fs::path& folder) {
  // Without a last line feed, which the official script would count as one more segment.
  const auto write = [&](const std::string& name, const auto& line_of) {
    std::vector<std::string> lines;
    std::ranges::transform(segments, std::back_inserter(lines), line_of);
    replace_file(folder / name, fmt::to_string(fmt::join(lines, "\n")));
  };
  create_folder(folder);
  write("hypothesis", &Segment::hypothesis);
  for (std::int64_t i = 0; i < references_each; ++i)
    write(fmt::format("reference{}", i), [i](const Segment& segment) {
      return i < std::ssize(segment.references) ? segment.references[i] : "";
    });
}

// The metric as the challenge computed it, with a warning if that flatters the system.
Metric with_padding(Metric (*measure)(const Segments&), Segments segments, std::int64_t references_each) {
  const double plain = measure(segments).score_of_all();
  for (Segment& segment : segments)
    segment.has_empty_reference = std::ssize(segment.references) < references_each;
  Metric padded = measure(segments);
  if (padded.score_of_all() != plain) {
    log_warning(describe({{segments.front().origin.file},
                          fmt::format("empty references change {} from {:.4f} to {:.4f}", padded.name, plain,
                                      padded.score_of_all()),
                          "leave out --pad-references, unless you compare with the challenge's results"}));
  }
  return padded;
}

std::vector<Metric> score_texts(const Segments& segments, const ScoreOptions& options,
                                const MetricChoice& choice, std::int64_t references_each) {
  const auto measured = [&](Metric (*measure)(const Segments&)) {
    return options.pad_references ? with_padding(measure, segments, references_each) : measure(segments);
  };
  std::vector<Metric> metrics;
  if (choice.has("bleu")) metrics.push_back(measured(bleu));
  if (choice.has("chrf++")) metrics.push_back(chrf_plus_plus(segments));
  if (choice.has("ter")) metrics.push_back(measured(ter));
  if (choice.has("meteor") && !options.meteor.empty()) metrics.push_back(meteor(segments, options.meteor));
  return metrics;
}

// Also names the sheet's parts.
Graphs read_references(const ScoreOptions& options, WebnlgTask task, ScoreSheet& sheet) {
  ReadOptions read = options.read;
  read.reads_texts = task == WebnlgTask::kGeneration;
  Graphs graphs = read_graphs_or_split(options.references, options.split, task, read);
  if (is_release(options.references))
    sheet.parts = read_parts(options.references, options.split, task, graphs, read);
  return graphs;
}

}  // namespace

void score_webnlg(Group& world, const ScoreOptions& options, ScoreSheet& sheet) {
  std::vector<std::string> known = webnlg_metric_names();
  known.insert(known.end(), {"bleurt", "parent_precision", "parent_recall", "parent_f1", "values_left_out",
                             "values_invented", "entailment_facts", "entailment_texts"});
  const MetricChoice choice(options.metrics, known);
  if (options.meteor.empty())
    sheet.note_missing("meteor", choice, "give --meteor the path of meteor-1.5.jar");
  if (options.bertscore.empty())
    sheet.note_missing("bertscore", choice, "give --bertscore a model, such as FacebookAI/roberta-large");
  if (options.entailment.empty())
    sheet.note_missing("entailment", choice, "give --entailment a model, such as facebook/bart-large-mnli");
  sheet.note_missing("bleurt", choice, "run the official scorer on the files that --official-files writes");

  const Graphs graphs = read_references(options, WebnlgTask::kGeneration, sheet);
  const auto texts_of = [](const GraphEntry& graph) { return std::ssize(graph.texts); };
  const std::int64_t references_each =
      options.references_each.value_or(texts_of(*std::ranges::max_element(graphs, {}, texts_of)));
  std::vector<Segments> systems{read_segments(options.hypotheses, graphs, references_each)};
  if (!options.versus.empty()) systems.push_back(read_segments(options.versus, graphs, references_each));
  if (!options.official_files.empty() && world.rank() == 0)
    write_official_webnlg_files(systems.front(), references_each, options.official_files);
  const bool uses_bert = !options.bertscore.empty() && choice.has("bertscore");
  const bool uses_entailment = !options.entailment.empty() && choice.has("entailment");
  const at::Device device =
      uses_bert || uses_entailment ? set_up_compute(world, options.device, "fp32").device : at::kCPU;
  std::optional<BertScorer> bert;
  if (uses_bert) bert.emplace(world, options.bertscore, options.bertscore_layer, device);
  std::optional<EntailmentScorer> entailment;
  if (uses_entailment) entailment.emplace(world, options.entailment, device);
  std::vector<Triples> facts;
  std::ranges::transform(graphs, std::back_inserter(facts), &GraphEntry::triples);

  for (const Segments& segments : systems) {
    const std::vector<Metric> similarity = bert ? bert->measure(segments) : std::vector<Metric>();
    const auto verdicts = entailment ? entailment->judge(segments, facts) : std::vector<EntailmentVerdict>();
    if (world.rank() != 0) continue;
    if (sheet.systems.empty() && !options.verdicts.empty())
      deliver(verdict_lines(segments, facts, verdicts), options.verdicts);
    std::vector<Metric>& metrics =
        sheet.systems.emplace_back(score_texts(segments, options, choice, references_each));
    const auto add = [&](const std::vector<Metric>& more) {
      std::ranges::move(only_chosen(more, choice), std::back_inserter(metrics));
    };
    add(similarity);
    if (choice.has("parent")) add(parent(segments, facts));
    if (choice.has("values")) add(value_rates(segments, facts));
    if (entailment) add(entailment_metrics(verdicts));
  }
}

void score_text_to_graph(const ScoreOptions& options, ScoreSheet& sheet) {
  if (!(options.bertscore.empty() && options.official_files.empty()))
    throw InputError({.cause = "--bertscore and --official-files are for texts",
                      .remedy = "leave them out, or use --task webnlg"});
  const MetricChoice choice(options.metrics, graph_metric_names());
  const Graphs graphs = read_references(options, WebnlgTask::kParsing, sheet);
  sheet.systems.push_back(score_graphs(options.hypotheses, graphs, choice));
  if (!options.versus.empty()) sheet.systems.push_back(score_graphs(options.versus, graphs, choice));
}

}  // namespace kgtrain
