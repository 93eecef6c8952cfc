#include "launch/commands/generate_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <chrono>

#include "base/log.h"
#include "inference/generator.h"
#include "launch/command_files.h"
#include "text/datasets/graph_input.h"

namespace kgtrain {
namespace {

std::string shown(const ConceptSet& set) { return fmt::format("{}", fmt::join(set.concepts, " ")); }

std::string shown(const GraphEntry& graph) { return as_text(graph.triples); }

GenerationSettings settings_of(const GenerateOptions& options, StageManifest::Input input) {
  const SearchSettings usual = usual_search(input);
  const SearchSettings search{options.beams.value_or(usual.beams),
                              options.length_penalty.value_or(usual.length_penalty),
                              options.no_repeat_ngram.value_or(usual.no_repeat_ngram),
                              options.max_tokens > 0 ? options.max_tokens : usual.max_tokens, options.n_best};
  if (options.n_best > search.beams)
    throw InputError({.cause = fmt::format("{} beams cannot give {} texts", search.beams, options.n_best),
                      .remedy = "raise --beams"});
  const bool about_triples =
      options.show_plan || options.prefer_coverage || !options.order.empty() || !options.split.empty();
  if (about_triples && input != StageManifest::Input::kTriples) {
    throw InputError({{options.stage},
                      "this stage writes from concepts",
                      "leave out --split, --order, --show-plan and --prefer-coverage"});
  }
  if (options.constrained && input != StageManifest::Input::kConcepts) {
    throw InputError(
        {{options.stage}, "this stage writes from triples", "use --prefer-coverage, not --constrained"});
  }
  if (!options.attention.empty() && !read_architecture(model_folder(options.stage)).graph.encoder)
    throw InputError({{options.stage}, "this model's encoder has no graph layers", "leave out --attention"});
  return {options.sharding == "parameters",
          options.batch_size,
          search,
          options.order,
          options.seed,
          options.prefer_coverage,
          options.constrained,
          !options.attention.empty()};
}

// Columns with tabs between.
std::string as_line(const GenerateOptions& options, const std::string& input, const Generation& generation) {
  std::vector<std::string> columns;
  if (options.show_input) columns.push_back(printable(input));
  if (options.show_plan) columns.push_back(printable(as_text(generation.plan)));
  for (const GeneratedText& candidate : generation.candidates) {
    columns.push_back(candidate.text);
    if (options.show_missing)
      columns.push_back(printable(fmt::to_string(fmt::join(candidate.missing, " | "))));
  }
  return fmt::to_string(fmt::join(columns, "\t"));
}

std::string as_json(const std::string& input, const Generation& generation) {
  nlohmann::ordered_json line{{"input", input}, {"source", generation.source}};
  if (!generation.plan.empty()) line["plan"] = as_lists(generation.plan);
  for (const auto& [text, found, missing] : generation.candidates) {
    line["candidates"].push_back(
        {{"text", text}, {"score", found.score}, {"tokens", found.tokens}, {"missing", missing}});
  }
  // A model may stop within a character's bytes.
  return line.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

template <class Input>
void generate(Group& world, const GenerateOptions& options, const GenerationSettings& settings,
              const std::vector<Input>& inputs) {
  Generator generator(world, options.stage, set_up_compute(world, options.device, options.precision),
                      settings);
  const auto start = std::chrono::steady_clock::now();
  std::vector<Generation> generations = generator.generate(inputs);
  if (world.rank() != 0) return;
  log_info(fmt::format("wrote {} texts in {:.2f} s", generations.size(),
                       std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()));
  std::string lines;
  std::int64_t incomplete = 0;
  for (std::size_t i = 0; i < generations.size(); ++i) {
    std::vector<GeneratedText>& candidates = generations[i].candidates;
    candidates.resize(std::min(options.n_best, std::ssize(candidates)));
    incomplete += candidates.front().missing.empty() ? 0 : 1;
    lines += (options.json ? as_json(shown(inputs[i]), generations[i])
                           : as_line(options, shown(inputs[i]), generations[i])) +
             "\n";
  }
  log_count(options.input, incomplete,
            std::is_same_v<Input, ConceptSet>
                ? "texts that leave out a concept (see --show-missing and --constrained)"
                : "texts that do not name every subject and object (see --show-missing)");
  deliver(lines, options.output);
  if (options.attention.empty()) return;
  std::vector<ConceptAttention> attention;
  std::ranges::transform(generations, std::back_inserter(attention), &Generation::attention);
  deliver(draw_attention(attention), options.attention);
}

}  // namespace

void generate_command(Group& world, const GenerateOptions& options) {
  require_one_reader(world.size(), options.input);
  if (world.rank() == 0) {
    check_output(options.output, options.input);
    check_output(options.attention, options.input);
  }
  if (!options.attention.empty() && options.attention.lexically_normal() == options.output.lexically_normal())
    throw InputError(
        {{options.output}, "the heat map would replace the texts", "choose another --attention"});
  const StageManifest::Input input = read_stage_manifest(options.stage).input;
  const GenerationSettings settings = settings_of(options, input);
  if (input == StageManifest::Input::kConcepts) {
    generate(world, options, settings, read_concept_sets(options.input));
  } else {
    generate(world, options, settings, read_graphs_or_split(options.input, options.split));
  }
}

}  // namespace kgtrain
