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

GenerationRequest request_of(const GenerateOptions& options) {
  GenerationRequest request = options.request;
  if (options.max_tokens > 0) request.max_tokens = options.max_tokens;
  request.attention = !options.attention.empty();
  request.name_of = [](std::string member) {
    std::ranges::replace(member, '_', '-');
    return "--" + member;
  };
  return request;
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

std::string as_json_line(const std::string& input, const Generation& generation) {
  nlohmann::ordered_json line{{"input", input}, {"source", generation.source}};
  if (!generation.plan.empty()) line["plan"] = as_lists(generation.plan);
  if (generation.edges) line["edges"] = as_json(*generation.edges);
  for (const auto& [text, found, missing] : generation.candidates) {
    line["candidates"].push_back(
        {{"text", text}, {"score", found.score}, {"tokens", found.tokens}, {"missing", missing}});
  }
  // A model may stop within a character's bytes.
  return line.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

template <class Input>
void generate(Group& world, const GenerateOptions& options, const GenerationRequest& request,
              const std::vector<Input>& inputs) {
  const bool int8 = options.precision == "int8";
  const bool exact = options.exact.value_or(read_stage_manifest(options.stage).exact);
  Generator generator(
      world, options.stage,
      set_up_compute(world, int8 ? "cpu" : options.device, int8 ? "auto" : options.precision, exact),
      {.sharding = options.sharding == "parameters" ? Sharding::kParameters : Sharding::kNone,
       .base = options.base,
       .int8 = int8});
  const auto start = std::chrono::steady_clock::now();
  std::vector<Generation> generations = generator.generate(inputs, request);
  if (world.rank() != 0) return;
  log_info(fmt::format("wrote {} texts in {:.2f} s", generations.size(),
                       std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()));
  std::string lines;
  std::int64_t incomplete = 0;
  for (std::size_t i = 0; i < generations.size(); ++i) {
    std::vector<GeneratedText>& candidates = generations[i].candidates;
    candidates.resize(std::min(request.n_best, std::ssize(candidates)));
    incomplete += candidates.front().missing.empty() ? 0 : 1;
    lines += (options.json ? as_json_line(shown(inputs[i]), generations[i])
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
  if (options.precision == "int8" && (options.device == "cuda" || options.sharding == "parameters"))
    throw InputError({.cause = "int8 runs on the CPU, with all weights on every rank",
                      .remedy = "leave out --device and --sharding, or choose another --precision"});
  const StageManifest manifest = read_stage_manifest(options.stage);
  const GenerationRequest request = request_of(options);
  checked_search(request, manifest,
                 read_architecture(model_folder(options.stage)));  // Before the weights load.
  if (manifest.input == StageManifest::Input::kConcepts) {
    if (options.show_plan || !options.split.empty())
      throw InputError(
          {{options.stage}, "this stage writes from concepts", "leave out --split and --show-plan"});
    generate(world, options, request, read_concept_sets(options.input, {}, options.read));
  } else {
    const std::vector<GraphEntry> graphs =
        read_graphs_or_split(options.input, options.split, WebnlgTask::kGeneration, options.read);
    generate(world, options, request, graphs);
  }
}

}  // namespace kgtrain
