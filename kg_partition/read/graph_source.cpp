#include "kg_partition/read/graph_source.h"

#include <algorithm>

#include "base/io/plain_or_gzipped.h"
#include "base/io/text_input.h"
#include "kg_partition/read/edge_columns.h"

namespace kgtrain {

namespace fs = std::filesystem;

std::string GraphSource::format_of(const fs::path& path) const {
  const std::string name = (path.extension() == ".gz" ? path.stem() : path.filename()).string();
  if (format != "auto") return format;
  return name.ends_with("2id.txt") ? "openke" : name.ends_with(".nt") ? "ntriples" : "auto";
}

std::vector<fs::path> GraphSource::files() const {
  std::vector<fs::path> all;
  for (const fs::path& path : {file, valid, test}) {
    if (path.empty()) continue;
    all.push_back(path);
    if (format_of(path) != "openke") continue;
    for (const char* kind : {"entity", "relation"}) {
      if (const fs::path list = openke_names_file(path, kind); std::ranges::count(all, list) == 0)
        all.push_back(list);
    }
  }
  if (!labels.empty()) all.push_back(labels);
  return all;
}

GraphSource read_graph_source(const ConfigSection& config, const std::filesystem::path& data) {
  GraphSource source;
  const std::optional<std::string> file = config.optional_text("file");
  source.format = config.choice(
      "format", {"auto", "assertions", "triples", "jsonl", "openke", "ntriples", "turtle", "nquads"});
  source.separator = config.choice("separator", {"auto", "tab", "comma", "semicolon", "space"});
  source.columns = config.texts("columns", source.columns);
  source.names = config.choice("names", {"auto", "terms", "exact"});
  source.language = config.text("language", source.language);
  source.keep_relations = config.texts("keep_relations", source.keep_relations);
  source.drop_relations = config.texts("drop_relations", source.drop_relations);
  source.min_weight = config.optional_number("min_weight");
  source.keep_self_loops = config.flag("keep_self_loops", source.keep_self_loops);
  if (const auto valid = config.optional_text("valid")) source.valid = data / *valid;
  if (const auto test = config.optional_text("test")) source.test = data / *test;
  if (const auto labels = config.optional_text("labels")) source.labels = data / *labels;
  if (!file)
    config.reject("file", "the graph stage needs a `file`",
                  "name ConceptNet's assertions or a file of triples");
  source.file = data / *file;

  try {
    const ColumnSetting checked(source.columns, kEdgeTable);
  } catch (const BadLine& problem) {
    config.reject("columns", problem.what(), "");
  }
  return source;
}

fs::path openke_names_file(const fs::path& triples, const std::string& kind) {
  const fs::path plain = triples.parent_path() / (kind + "2id.txt");
  const fs::path found = plain_or_gzipped(plain);
  return found.empty() ? plain : found;
}

}  // namespace kgtrain
