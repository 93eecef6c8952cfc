#include "launch/commands/extract_command.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <limits>

#include "base/log.h"
#include "launch/command_files.h"
#include "text/datasets/generated_graphs.h"
#include "text/datasets/graph_input.h"
#include "text/lines.h"
#include "text/triples/triple_store.h"

namespace kgtrain {
namespace {

TripleStore read_store(const ExtractOptions& options) {
  TripleStore store;
  const auto add = [&](const std::vector<GraphEntry>& graphs, const std::string& source) {
    for (const GraphEntry& graph : graphs) {
      for (const Triple& triple : graph.triples) store.add(triple);
    }
    log_info(fmt::format("the store has {} triples with those of {}", store.size(), source));
  };
  for (const std::filesystem::path& path : options.stores) {
    check_output(options.output, path);
    if (!is_release(path)) {
      add(read_graphs(path, std::numeric_limits<std::int64_t>::max()), path);
      continue;
    }
    for (const std::string& split : options.splits) add(read_webnlg_split(path, split), path / split);
  }
  return store;
}

}  // namespace

void extract_command(const ExtractOptions& options) {
  check_output(options.output, options.input);
  const TripleStore store = read_store(options);
  std::vector<Triples> graphs;
  std::string lines;
  for (const std::string& text : read_lines(options.input)) {
    graphs.push_back(store.extract(text));
    lines += nlohmann::json{{"texts", {text}}, {"triples", as_lists(graphs.back())}}.dump() + "\n";
  }
  log_count(options.input, std::ranges::count_if(graphs, &Triples::empty),
            "texts that name no stored triple");
  deliver(options.json ? lines : generated_graphs_xml(graphs), options.output);
}

}  // namespace kgtrain
