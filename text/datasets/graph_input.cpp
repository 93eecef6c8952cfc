#include "text/datasets/graph_input.h"

#include <algorithm>
#include <array>

#include "text/datasets/graph_rows.h"
#include "text/datasets/languages.h"
#include "text/rdf/rdf_graphs.h"
#include "text/tables/other_formats.h"
#include "text/tables/rows.h"

namespace kgtrain {
namespace {

// A subject can start with "<" too.
bool is_xml(std::string_view first_line) {
  return std::ranges::any_of(std::array{"<?xml", "<!", "<benchmark", "<entries", "<entry"},
                             [&](const char* start) { return first_line.starts_with(start); });
}

std::vector<GraphEntry> read_xml(SampledFile& file) {
  refuse_other_formats(file, /*takes_xml=*/true);
  ReleaseFile whole{file.location().file};
  for (std::string line; file.next(line);) whole.text.append(line).push_back('\n');
  return read_webnlg_xml({whole}, whole.name);
}

std::vector<GraphEntry> read_any_form(PeekedText text, const ReadOptions& options, const RdfNaming& naming) {
  if (is_rdf(text)) return read_rdf_graphs(std::move(text), naming);
  SampledFile file{std::move(text).lines()};
  std::vector<GraphEntry> entries =
      is_xml(file.first_line()) ? read_xml(file) : read_graph_rows(file, options.columns);
  if (!naming.labels.empty()) apply_labels(entries, naming);
  return entries;
}

}  // namespace

std::vector<GraphEntry> read_graphs(const std::filesystem::path& file, const ReadOptions& options,
                                    std::int64_t most_triples) {
  const bool has_language = !options.language.empty() && options.language != kAllLanguages;
  // Without a limit the file is a store of triples, whose graphs do not matter.
  const RdfNaming naming{.language = has_language ? options.language : "en",
                         .labels = options.labels,
                         .one_graph = most_triples > kMaxTriplesInGraph};
  std::vector<GraphEntry> entries = read_any_form(PeekedText(file), options, naming);
  require_at_most(most_triples, entries);
  keep_one_language(entries, options, entries.front().origin.file);
  const GraphEntry& first = entries.front();
  log_first_record(first.origin, as_text(first.triples) +
                                     (first.texts.empty() ? "" : ", with the text: " + first.texts[0].text));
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
