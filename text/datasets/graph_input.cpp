#include "text/datasets/graph_input.h"

#include <algorithm>
#include <array>

#include "text/datasets/graph_rows.h"

namespace kgtrain {
namespace {

// A subject can start with "<" too.
bool is_xml(std::string_view first_line) {
  return std::ranges::any_of(std::array{"<?xml", "<!", "<benchmark", "<entries", "<entry"},
                             [&](const char* start) { return first_line.starts_with(start); });
}

std::vector<GraphEntry> read_xml(SampledFile& file) {
  ReleaseFile whole{file.location().file};
  for (std::string line; file.next(line);) whole.text.append(line).push_back('\n');
  return read_webnlg_xml({whole}, whole.name);
}

}  // namespace

std::vector<GraphEntry> read_graphs(const std::filesystem::path& file, const ReadOptions& /*options*/,
                                    std::int64_t most_triples) {
  SampledFile source{LineReader(file)};
  std::vector<GraphEntry> entries = is_xml(source.first_line()) ? read_xml(source) : read_graph_rows(source);
  require_at_most(most_triples, entries);
  return entries;
}

std::vector<GraphEntry> read_graphs_or_split(const std::filesystem::path& path, const std::string& split,
                                             WebnlgTask task, const ReadOptions& options) {
  if (!is_release(path)) return read_graphs(path, options);
  if (split.empty())
    throw InputError({{path}, "this is a whole release", "choose a part of it, such as --split dev"});
  return read_webnlg_split(path, split, task, options);
}

}  // namespace kgtrain
