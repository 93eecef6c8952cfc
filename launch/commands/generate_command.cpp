#include "launch/commands/generate_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <chrono>

#include "base/log.h"
#include "inference/generator.h"
#include "launch/arriving_inputs.h"
#include "launch/command_files.h"
#include "text/datasets/graph_input.h"

namespace kgtrain {
namespace {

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

class TextWriter {
 public:
  TextWriter(Group& world, const GenerateOptions& options) : world_(world), options_(options) {
    GeneratorOptions given = options.generator;
    given.search.attention = !options.attention.empty();
    request_ = given.checked_request();
  }

  // The first call loads the model.
  template <class Input>
  void write(const std::vector<Input>& inputs) {
    if (!generator_) generator_ = options_.generator.load(world_);
    if (inputs.empty()) return;
    const auto start = std::chrono::steady_clock::now();
    const std::vector<Generation> generations = generator_->generate(inputs, request_);
    if (world_.rank() != 0) return;
    log_info(fmt::format("wrote {} texts in {:.2f} s", generations.size(),
                         std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()));
    report_faults(generations);
    std::string lines;
    for (std::size_t i = 0; i < generations.size(); ++i) {
      const std::string input = shown_input(inputs[i]);
      lines += options_.json ? dump_generated(as_json(input, generations[i]))
                             : as_line(options_, input, generations[i]);
      lines += "\n";
    }
    deliver(lines, options_.output);
    if (options_.attention.empty()) return;
    std::vector<ConceptAttention> attention;
    std::ranges::transform(generations, std::back_inserter(attention), &Generation::attention);
    deliver(draw_attention(attention), options_.attention);
  }

 private:
  void report_faults(const std::vector<Generation>& generations) const {
    std::int64_t incomplete = 0, inventive = 0;
    for (const Generation& generation : generations) {
      incomplete += generation.candidates.front().missing.empty() ? 0 : 1;
      inventive += generation.candidates.front().invented.empty() ? 0 : 1;
    }
    log_count(options_.input, incomplete,
              generations.front().plan.empty()
                  ? "texts that leave out a concept (see --show-missing and --constrained)"
                  : "texts that do not name every subject and object (see --show-missing)");
    log_count(options_.input, inventive, "texts with a name or number that their triples lack (see --json)");
  }

  Group& world_;
  const GenerateOptions& options_;
  GenerationRequest request_;
  std::unique_ptr<Generator> generator_;
};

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
  TextWriter writer(world, options);
  const auto write = [&](const auto& inputs) { writer.write(inputs); };
  const bool as_they_arrive = options.input == "-" && options.output.empty() && options.attention.empty();
  if (options.generator.manifest().input == StageManifest::Input::kTriples) {
    if (as_they_arrive) return answer_arriving_inputs<GraphEntry>(options.read, write);
    return write(read_graphs_or_split(options.input, options.split, WebnlgTask::kGeneration, options.read));
  }
  if (options.show_plan || !options.split.empty())
    throw InputError(
        {{options.generator.model}, "this stage writes from concepts", "leave out --split and --show-plan"});
  if (as_they_arrive) return answer_arriving_inputs<ConceptSet>(options.read, write);
  write(read_concept_sets(options.input, {}, options.read));
}

}  // namespace kgtrain
