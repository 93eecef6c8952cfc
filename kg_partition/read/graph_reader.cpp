#include "kg_partition/read/graph_reader.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "base/log.h"
#include "cluster/activity.h"
#include "kg_partition/read/edge_filter.h"
#include "text/rdf/iri.h"
#include "text/tables/row_reader.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// A gzip stream cannot be entered in the middle, so every reader unpacks all of it and parses its share of
// the lines, dealt round-robin. With more than a few readers, unpacking takes most of the time.
constexpr int kMostReaders = 8;
constexpr std::int64_t kLinesInTurn = 1024;

constexpr const char* kMergeRemedy = "`names: exact` keeps them apart";

Spellings find_spellings(const std::vector<std::string>& relations) {
  Spellings first, several;
  for (const std::string& relation : relations) {
    const auto [entry, is_new] = first.try_emplace(lower_case(relation), relation);
    if (!is_new) several.insert(*entry);
  }
  return several;
}

std::string format_by_content(const SampledFile& file) {
  if (std::ranges::any_of(file.sample(), is_assertion, &SampledFile::Line::text)) return "assertions";
  return file.is_json() ? "jsonl" : "triples";
}

// Reads one rank's share of the lines of one file.
class FileReader {
 public:
  FileReader(GraphReading& reading, const std::filesystem::path& file, Split split)
      : reading_(reading),
        source_(reading.source),
        file_(file),
        split_(split),
        format_(source_.format_of(file)) {}

  // Collective.
  void read(Group& group) {
    const int readers = reading_.naming.reads_ids() ? 1 : std::min(group.size(), kMostReaders);
    if (group.rank() < readers) read_share(group.rank(), readers);
    log_count(file_, group.sum(comments_), "comments passed over");
    const std::int64_t statements = group.sum(statements_);
    require_complete(statements, group.sum(edges_ ? edges_->kept() : 0));
  }

  void read_alone() {
    read_share(0, 1);
    require_complete(statements_, edges_->kept());
  }

 private:
  void require_complete(std::int64_t statements, std::int64_t kept) const {
    if (syntax_ && syntax_->promised().value_or(statements) != statements) {
      throw InputError(
          {{file_},
           fmt::format("it has {} triples, but its first line says {}", statements, *syntax_->promised()),
           "copy the file again, or correct the count"});
    }
    if (kept > 0) return;
    const std::string_view reason = edges_ ? edges_->last_reason() : "";
    throw InputError({{file_},
                      fmt::format("none of its {} lines gives an edge{}", statements,
                                  reason.empty() ? "" : fmt::format(" (one was dropped as `{}`)", reason)),
                      "check the file, and the stage's `language` and filters"});
  }

  void read_share(int reader, int readers) {
    return reading_.naming.is_rdf(file_) ? read_rdf() : read_turns(reader, readers);
  }

  void read_rdf() {
    edges_.emplace(reading_, split_, true);
    reading_.naming.parse(file_, [&](const RdfStatement& statement) {
      ++statements_;
      try {
        edges_->add({.head = without_conceptnet_host(statement.subject.text),
                     .relation = without_conceptnet_host(statement.predicate.text),
                     .tail = without_conceptnet_host(statement.object.text),
                     .literal = statement.object.kind == RdfTerm::kLiteral});
      } catch (const BadLine& problem) {
        throw InputError({{file_, statement.line}, problem.what()});
      }
    });
  }

  void read_turns(int reader, int readers) {
    SampledFile file{LineReader(file_)};
    choose_syntax(file);
    const TableLayout& layout = syntax_->layout();
    RowReader lines(file, layout);
    for (std::string line;;) try {
        const std::int64_t lines_before = lines.rows();
        if (lines_before % kLinesInTurn == 0) note_progress();
        if (lines_before / kLinesInTurn % readers != reader) {
          if (!lines.skip(kLinesInTurn)) return;
          continue;
        }
        if (!lines.next(line)) return;
        if (is_blank_row(line)) continue;
        if (is_comment(line)) {
          ++comments_;
        } else if (lines.location().line < layout.first_line || line == layout.header) {
          edges_->drop("header");
        } else {
          ++statements_;
          edges_->add(syntax_->parse(line));
        }
      } catch (const BadLine& problem) {
        throw InputError({lines.location(), problem.what()});
      }
  }

  void choose_syntax(const SampledFile& file) {
    if (format_ == "auto") format_ = format_by_content(file);
    edges_.emplace(reading_, split_,
                   source_.names == "auto" ? format_ == "openke" : source_.names == "exact");
    syntax_ = format_ == "assertions" ? assertion_syntax(file)
              : format_ == "openke"   ? openke_syntax(file)
                                      : column_syntax(source_, file);
  }

  GraphReading& reading_;
  const GraphSource& source_;
  const std::filesystem::path& file_;
  Split split_;
  std::string format_;
  std::unique_ptr<LineSyntax> syntax_;
  std::optional<EdgeFilter> edges_;  // On the ranks that read.
  std::int64_t comments_ = 0;
  std::int64_t statements_ = 0;
};

std::vector<std::pair<std::filesystem::path, Split>> splits_of(const GraphSource& source) {
  std::vector<std::pair<std::filesystem::path, Split>> splits{{source.file, Split::kTrain}};
  if (!source.valid.empty()) splits.emplace_back(source.valid, Split::kValid);
  if (!source.test.empty()) splits.emplace_back(source.test, Split::kTest);
  return splits;
}

WholeGraph read_files(Group& group, GraphReading reading) {
  for (const auto& [file, split] : splits_of(reading.source)) FileReader(reading, file, split).read(group);
  return std::move(reading.draft).finish(group, reading.naming);
}

void warn_of_joined_relations(const std::filesystem::path& file, const std::vector<std::string>& written,
                              const std::vector<std::string>& kept) {
  NameMerges merges;
  for (const std::string& relation : written) merges.add(lower_case(relation), relation);
  if (written.size() == kept.size()) return;
  log_warning(fmt::format("{}: relations joined to one that differs only in case: {} ({}); {}", file.string(),
                          written.size() - kept.size(), merges.examples(), kMergeRemedy));
}

}  // namespace

bool is_assertion(std::string_view line) {
  return trimmed(line).starts_with("/a/[") || line.starts_with("\"/a/[");
}

void check_graph(const GraphSource& source) {
  GraphNaming naming(source, true);
  GraphReading reading{source, naming};
  for (const auto& [file, split] : splits_of(source)) FileReader(reading, file, split).read_alone();
}

WholeGraph read_graph(Group& group, const GraphSource& source) {
  const Activity activity("reading the graph", Activity::Kind::kData);
  GraphNaming naming(source, group.rank() == 0);
  WholeGraph graph = read_files(group, {source, naming});
  // No rank sees all spellings as it reads. Few files have several, so those are read again.
  const Spellings spellings = nlohmann::json::parse(
      group.broadcast([&] { return nlohmann::json(find_spellings(graph.relations)).dump(); }));
  if (!spellings.empty() && !naming.reads_ids() && source.names != "exact") {
    const std::vector<std::string> written = std::exchange(graph, {}).relations;
    graph = read_files(group, {source, naming, spellings});
    warn_of_joined_relations(source.file, written, graph.relations);
  }
  graph.merges.warn(source.file, "letter case or spacing", kMergeRemedy);
  naming.report();
  if (group.rank() == 0 && graph.facts.empty()) {
    throw InputError({{source.file},
                      "each of its triples is a self-loop or is held out",
                      "give `valid` and `test` files of their own"});
  }
  return graph;
}

}  // namespace kgtrain
