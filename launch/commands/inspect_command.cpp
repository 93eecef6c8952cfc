#include "launch/commands/inspect_command.h"

#include <c10/util/accumulate.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cstdio>

#include "base/log.h"
#include "kg_partition/corpus/chain_finder.h"
#include "kg_partition/grounding/subgraph_text.h"
#include "models/stage_result.h"
#include "shards/checkpoint/checkpoints.h"
#include "shards/checkpoint/tensor_file.h"

namespace kgtrain {
namespace {

std::string type_name(at::ScalarType type) {
  return fmt::format("{}{}",
                     type == at::kFloat  ? "float"
                     : type == at::kByte ? "uint"
                                         : "int",
                     8 * c10::elementSize(type));
}

void print_json(const std::filesystem::path& path, const TensorFileReader& reader) {
  nlohmann::json tensors = nlohmann::json::object();
  for (const std::string& name : reader.names()) {
    tensors[name] = {{"type", type_name(reader.type(name))}, {"shape", reader.shape(name)}};
  }
  const nlohmann::json report{{"file", path},
                              {"format_version", kFormatVersion},
                              {"attributes", reader.attributes()},
                              {"weights_digest", reader.weights_digest()},
                              {"tensors", tensors}};
  fmt::print("{}\n", report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

void print_listing(const std::filesystem::path& path, const TensorFileReader& reader) {
  constexpr std::size_t kLongestValue = 90;
  fmt::print("{}\nformat_version: {}\n", printable(path.string()), kFormatVersion);
  for (const auto& [name, value] : reader.attributes()) {
    const bool fits = value.size() <= kLongestValue;
    fmt::print("{}: {}\n", printable(name),
               fits ? printable(value) : fmt::format("({} bytes; see --json)", value.size()));
  }
  const std::vector<std::string> names = reader.names();
  std::size_t width = 0;
  for (const std::string& name : names) width = std::max(width, name.size());
  std::int64_t elements = 0;
  for (const std::string& name : names) {
    fmt::print("  {:{}}  {:7}  {}\n", printable(name), width, type_name(reader.type(name)),
               reader.shape(name));
    elements += c10::multiply_integers(reader.shape(name));
  }
  fmt::print("{} tensors, {} elements, {:.1f} MB\n", names.size(), elements,
             static_cast<double>(std::filesystem::file_size(path)) / 1e6);
  std::fflush(stdout);
}

Subgraph as_subgraph(const ConceptSet& set, const Chain& chain) {
  Subgraph subgraph;
  for (const std::string& name : set.concepts) subgraph.concepts.push_back({text_of(name), text_of(name)});
  for (const ChainEdge& edge : chain.edges) {
    if (!edge.from.empty() && !edge.to.empty())
      subgraph.paths.push_back({edge.from, {{{{edge.text}}, edge.to}}});
  }
  return subgraph;
}

}  // namespace

void inspect_command(const InspectOptions& options) {
  const std::filesystem::path path = chosen_checkpoint(options.source);
  const TensorFileReader reader(path);
  if (!options.json) print_listing(path, reader);
  reader.verify();
  if (options.json) {
    print_json(path, reader);
  } else {
    fmt::print("weights digest: {}\nverified: every checksum matches\n", reader.weights_digest());
  }
}

void inspect_concepts_command(Group& world, const InspectOptions& options) {
  const ConceptSet set = parse_concept_set(*options.concepts, {"--concepts"});
  StageManifest reader{.edges = "all"};
  if (std::filesystem::exists(options.source / kCorpusFile)) reader.corpus_stage = options.source;
  if (has_stage_manifest(options.source)) reader = read_usable_manifest(options.source);
  if (reader.corpus_stage.empty()) {
    const Subgraph subgraph = find_subgraph(world, options.source, set);
    if (world.rank() == 0) fmt::print("{}", options.dot ? as_graphviz(subgraph) : as_listing(subgraph));
    return;
  }
  const ChainFinder finder(world, reader.corpus_stage, reader.edges);
  const Chain chain = finder.find({{&set.concepts}}, ChainFinder::Detail::kWithEdges).chains.front();
  if (world.rank() == 0)
    fmt::print("{}", options.dot ? as_graphviz(as_subgraph(set, chain)) : as_listing(chain));
}

}  // namespace kgtrain
