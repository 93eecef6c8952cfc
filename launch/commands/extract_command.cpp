#include "launch/commands/extract_command.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/log.h"
#include "launch/command_files.h"
#include "text/datasets/generated_graphs.h"
#include "text/datasets/graph_input.h"
#include "text/lines.h"
#include "text/triples/triple_store.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

TripleStore read_store(const ExtractOptions& options) {
  ReadOptions read = options.read;
  read.reads_texts = false;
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
      add({{.triples = read_all_triples(PeekedText(path), read)}}, path);
      continue;
    }
    for (const std::string& split : options.splits)
      add(read_webnlg_split(path, split, WebnlgTask::kGeneration, read), path / split);
  }
  store.alike_names().warn(options.stores.size() == 1 ? options.stores.front() : "the store",
                           "case, accents or punctuation",
                           "these entities stay distinct, but only their links tell which one a text means");
  return store;
}

void require_xml_characters(const Triples& triples, const Location& text) {
  const std::string written = as_text(triples);
  for (const auto& [code, bytes] : characters(written)) {
    if ((code >= ' ' && code != 0xfffe && code != 0xffff) || code == '\t' || code == '\n' || code == '\r')
      continue;
    throw InputError({text,
                      fmt::format("a triple that this text names has U+{:04X}, which XML cannot hold",
                                  static_cast<int>(code)),
                      "use --json, or remove it from the store"});
  }
}

}  // namespace

void extract_command(const ExtractOptions& options) {
  check_output(options.output, options.input);
  const TripleStore store = read_store(options);
  std::vector<Triples> graphs;
  std::string lines;
  for (const std::string& text : read_lines(options.input)) {
    graphs.push_back(store.extract(text));
    if (!options.json) require_xml_characters(graphs.back(), {options.input, std::ssize(graphs)});
    lines += nlohmann::json{{"texts", {text}}, {"triples", as_lists(graphs.back())}}.dump() + "\n";
  }
  log_count(options.input, std::ranges::count_if(graphs, &Triples::empty),
            "texts that name no stored triple");
  deliver(options.json ? lines : generated_graphs_xml(graphs), options.output);
}

}  // namespace kgtrain
