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

std::vector<GraphEntry> read_entries(PeekedText text, const ReadOptions& options, RdfNaming naming) {
  if (!options.language.empty() && options.language != kAllLanguages) naming.language = options.language;
  naming.labels = options.labels;
  std::vector<GraphEntry> entries = read_any_form(std::move(text), options, naming);
  if (!naming.one_graph) require_at_most(kMaxTriplesInGraph, entries);
  keep_one_language(entries, options, entries.front().origin.file);
  const GraphEntry& first = entries.front();
  const Triples shown(first.triples.begin(),
                      first.triples.begin() + (naming.one_graph ? 1 : std::ssize(first.triples)));
  log_first_record(first.origin,
                   as_text(shown) + (first.texts.empty() ? "" : ", with the text: " + first.texts[0].text));
  return entries;
}

}  // namespace

std::vector<GraphEntry> read_graphs(PeekedText text, const ReadOptions& options) {
  return read_entries(std::move(text), options, {});
}

Triples read_all_triples(PeekedText text, ReadOptions options, std::vector<NamedNode>* nodes) {
  options.reads_texts = false;
  Triples all;
  for (GraphEntry& entry : read_entries(std::move(text), options, {.one_graph = true, .nodes = nodes}))
    std::ranges::move(entry.triples, std::back_inserter(all));
  return all;
}

std::vector<GraphEntry> read_graphs_or_split(const std::filesystem::path& path, const std::string& split,
                                             WebnlgTask task, const ReadOptions& options) {
  if (!is_release(path)) return read_graphs(path, options);
  if (split.empty())
    throw InputError({{path}, "this is a whole release", "choose a part of it, such as --split dev"});
  return read_webnlg_split(path, split, task, options);
}

}  // namespace kgtrain
