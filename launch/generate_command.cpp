#include "launch/generate_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cstdio>

#include "base/files.h"
#include "base/log.h"
#include "inference/writer.h"

namespace kgtrain {
namespace {

std::string shown(const ConceptSet& set) { return fmt::format("{}", fmt::join(set.concepts, " ")); }

std::string shown(const GraphEntry& graph) { return as_text(graph.triples); }

// Finds out now, not after the work, that the output cannot be written.
void check_output(const GenerateOptions& options) {
  if (options.output.empty()) return;
  std::error_code ignored;
  if (std::filesystem::equivalent(options.input, options.output, ignored) ||
      std::filesystem::is_directory(options.output)) {
    throw InputError(
        {{options.output}, "the output would replace the input or a folder", "choose another --output"});
  }
  const std::filesystem::path folder = std::filesystem::absolute(options.output).parent_path();
  const bool exists = std::filesystem::exists(options.output);
  if (access((exists ? options.output : folder).c_str(), W_OK) != 0)
    throw InputError(system_problem(options.output, "write"));
}

void deliver(const std::string& lines, const std::filesystem::path& output) {
  // A pipe or a device, such as /dev/stdout, must be written to and not replaced.
  const std::filesystem::file_status status = std::filesystem::symlink_status(output);
  if (!output.empty() && (!std::filesystem::exists(status) || std::filesystem::is_regular_file(status)))
    return replace_file(output, lines);
  std::FILE* stream = output.empty() ? stdout : std::fopen(output.c_str(), "w");
  const bool written = stream != nullptr &&
                       std::fwrite(lines.data(), 1, lines.size(), stream) == lines.size() &&
                       (stream == stdout ? std::fflush(stream) : std::fclose(stream)) == 0;
  if (!written) throw Error(system_problem(output.empty() ? "standard output" : output, "write"));
}

template <class Input>
void generate(Group& world, const GenerateOptions& options, const std::vector<Input>& inputs) {
  const Compute compute = set_up_compute(world, options.device, options.precision);
  Writer writer(world, options.stage, compute,
                {options.sharding == "parameters", options.batch_size, options.max_tokens});
  const std::vector<std::string> texts = writer.write(inputs);
  if (world.rank() != 0) return;
  std::string lines;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    lines += (options.show_input ? printable(shown(inputs[i])) + "\t" : "") + texts[i] + "\n";
  }
  deliver(lines, options.output);
}

}  // namespace

void generate_command(Group& world, const GenerateOptions& options) {
  if (options.input == "-" && world.size() > 1) {
    throw InputError({.cause = "standard input reaches only one of the ranks",
                      .remedy = "give --input a file, or run one process"});
  }
  if (world.rank() == 0) check_output(options);
  if (read_model_card(options.stage).input == ModelCard::Input::kConcepts) {
    generate(world, options, read_concept_sets(options.input));
  } else {
    generate(world, options, read_graphs(options.input));
  }
}

}  // namespace kgtrain
