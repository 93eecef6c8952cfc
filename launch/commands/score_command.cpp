#include "launch/commands/score_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/files.h"
#include "base/log.h"
#include "inference/scoring/bert_score.h"
#include "inference/scoring/score_sheet.h"
#include "launch/command_files.h"
#include "launch/commands/score_commongen.h"
#include "text/datasets/generated_graphs.h"
#include "text/datasets/graph_input.h"
#include "text/metrics/graph_metrics.h"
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

std::vector<Metric> score_graphs(const fs::path& file, const Graphs& graphs) {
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
  return graph_metrics(candidates, references);
}

Segments read_segments(const fs::path& file, const Graphs& graphs, std::int64_t references_each) {
  const std::vector<std::string> lines = read_hypotheses(file);
  require_one_each(file, lines.size(), "lines", graphs);
  Segments segments;
  for (const GraphEntry& graph : graphs) {
    if (graph.texts.empty())
      throw InputError(
          {graph.origin, "this entry has no reference text", "give references that have their texts"});
    Segment segment{.hypothesis = lines[segments.size()],
                    .has_empty_reference = std::ssize(graph.texts) < references_each,
                    .origin = {file, std::ssize(segments) + 1}};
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

void score_texts(Group& world, const ScoreOptions& options, const Graphs& graphs, ScoreSheet& sheet) {
  const auto texts_of = [](const GraphEntry& graph) { return std::ssize(graph.texts); };
  const std::int64_t references_each =
      options.references_each.value_or(texts_of(*std::ranges::max_element(graphs, {}, texts_of)));
  std::vector<Segments> systems{read_segments(options.hypotheses, graphs, references_each)};
  if (!options.versus.empty()) systems.push_back(read_segments(options.versus, graphs, references_each));
  if (!options.official_files.empty() && world.rank() == 0)
    write_official_webnlg_files(systems.front(), references_each, options.official_files);
  std::optional<BertScorer> bert;
  if (!options.bertscore.empty())
    bert.emplace(world, options.bertscore, options.bertscore_layer,
                 set_up_compute(world, options.device, "fp32").device);

  for (const Segments& segments : systems) {
    const std::vector<Metric> learned = bert ? bert->measure(segments) : std::vector<Metric>();
    if (world.rank() != 0) continue;
    std::vector<Metric> metrics{bleu(segments), chrf_plus_plus(segments), ter(segments)};
    if (!options.meteor.empty()) metrics.push_back(meteor(segments, options.meteor));
    metrics.insert(metrics.end(), learned.begin(), learned.end());
    sheet.systems.push_back(std::move(metrics));
  }
  if (!bert) sheet.missing["bertscore"] = "give --bertscore a model, such as FacebookAI/roberta-large";
  sheet.missing["bleurt"] = "run the official scorer on the files that --official-files writes";
}

void score_webnlg(Group& world, const ScoreOptions& options, ScoreSheet& sheet) {
  const WebnlgTask task = options.task == "webnlg" ? WebnlgTask::kGeneration : WebnlgTask::kParsing;
  if (task == WebnlgTask::kParsing && !(options.bertscore.empty() && options.official_files.empty()))
    throw InputError({.cause = "--bertscore and --official-files are for texts",
                      .remedy = "leave them out, or use --task webnlg"});
  const Graphs graphs = read_graphs_or_split(options.references, options.split, task);
  if (is_release(options.references))
    sheet.parts = read_parts(options.references, options.split, task, graphs);
  if (task == WebnlgTask::kGeneration) {
    score_texts(world, options, graphs, sheet);
  } else {
    sheet.systems.push_back(score_graphs(options.hypotheses, graphs));
    if (!options.versus.empty()) sheet.systems.push_back(score_graphs(options.versus, graphs));
  }
}

}  // namespace

void score_command(Group& world, const ScoreOptions& options) {
  require_one_reader(world.size(), options.hypotheses);
  ScoreSheet sheet{.resamples = options.resamples, .seed = options.seed};
  if (options.task != "text-to-graph" && options.meteor.empty())
    sheet.missing["meteor"] = "give --meteor the path of meteor-1.5.jar";
  if (options.task != "commongen") {
    score_webnlg(world, options, sheet);
  } else if (!options.bertscore.empty()) {
    throw InputError({.cause = "--bertscore is not one of CommonGen's metrics", .remedy = "leave it out"});
  } else if (world.rank() == 0) {
    score_commongen(options, sheet);
  }
  if (world.rank() == 0) deliver(options.json ? sheet.json() : sheet.table(), {});
}

}  // namespace kgtrain
