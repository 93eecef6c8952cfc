#include "kg_partition/read/graph_reader.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <optional>

#include "base/log.h"
#include "cluster/activity.h"
#include "kg_partition/read/graph_draft.h"
#include "kg_partition/read/line_syntax.h"
#include "text/triples/ntriples.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// A gzip stream cannot be entered in the middle, so every reader unpacks all of it and parses its share of
// the lines, dealt round-robin. With more than a few readers, unpacking takes most of the time.
constexpr int kMostReaders = 8;
constexpr std::int64_t kLinesInTurn = 1024;

Tags tags_of(char letter) {
  if (letter == 'n') return kNoun;
  if (letter == 'v') return kVerb;
  if (letter == 'r') return kAdverb;
  return letter == 'a' || letter == 's' ? kAdjective : 0;  // `s` is WordNet's satellite adjective.
}

std::string_view bare_relation(std::string_view name) { return name.substr(name.starts_with("/r/") ? 3 : 0); }

// One spelling for each relation that the files write in several cases, by its lower case.
using Spellings = std::map<std::string, std::string>;

Spellings find_spellings(const std::vector<std::string>& relations) {
  Spellings first, several;
  for (const std::string& relation : relations) {
    const auto [entry, is_new] = first.try_emplace(lower_case(relation), relation);
    if (!is_new) several.insert(*entry);
  }
  return several;
}

bool lists(const std::vector<std::string>& relations, const std::string& lower) {
  return std::ranges::any_of(
      relations, [&](const std::string& name) { return lower_case(bare_relation(name)) == lower; });
}

std::string format_by_content(const SampledFile& file) {
  const auto is_assertion = [](const SampledFile::Line& line) {
    return trimmed(line.text).starts_with("/a/[") || line.text.starts_with("\"/a/[");
  };
  if (std::ranges::any_of(file.sample(), is_assertion)) return "assertions";
  return file.is_json() ? "jsonl" : looks_like_ntriples(file.first_line()) ? "ntriples" : "triples";
}

// Reads one rank's share of the lines of one file.
class FileReader {
 public:
  FileReader(const GraphSource& source, const std::filesystem::path& file, Split split, GraphDraft& draft,
             const Spellings& spellings)
      : source_(source),
        file_(file),
        split_(split),
        draft_(draft),
        spellings_(spellings),
        format_(source.format_of(file)),
        language_prefix_("/c/" + source.language + "/") {}

  // Collective.
  void read(Group& group) {
    const int readers = std::min(group.size(), kMostReaders);
    if (group.rank() < readers) read_turns(group.rank(), readers);
    log_count(file_, group.sum(comments_), "comments passed over");
    const std::int64_t statements = group.sum(statements_);
    require_complete(statements, group.sum(kept_));
  }

  void read_alone() {
    read_turns(0, 1);
    require_complete(statements_, kept_);
  }

 private:
  struct Relation {
    std::string name;
    bool wanted = true;
  };

  void require_complete(std::int64_t statements, std::int64_t kept) const {
    if (syntax_ && syntax_->promised().value_or(statements) != statements) {
      throw InputError(
          {{file_},
           fmt::format("it has {} triples, but its first line says {}", statements, *syntax_->promised()),
           "copy the file again, or correct the count"});
    }
    if (kept > 0) return;
    throw InputError(
        {{file_},
         fmt::format("none of its {} lines gives an edge{}", statements,
                     last_reason_.empty() ? "" : fmt::format(" (one was dropped as `{}`)", last_reason_)),
         "check the file, and the stage's `language` and filters"});
  }

  void read_turns(int reader, int readers) {
    choose_syntax(SampledFile(LineReader(file_)));
    const TableLayout& layout = syntax_->layout();
    LineReader lines(file_);
    for (std::string line;;) try {
        const std::int64_t lines_before = lines.location().line;
        if (lines_before % kLinesInTurn == 0) note_progress();
        if (lines_before / kLinesInTurn % readers != reader) {
          if (!lines.skip(kLinesInTurn)) return;
          continue;
        }
        if (!lines.next(line)) return;
        if (is_blank_row(line)) continue;
        if (is_comment(line) || (format_ == "ntriples" && trimmed(line).starts_with('#'))) {
          ++comments_;
        } else if (lines.location().line < layout.first_line || line == layout.header) {
          drop("header");
        } else {
          ++statements_;
          add(syntax_->parse(line));
        }
      } catch (const BadLine& problem) {
        throw InputError({lines.location(), problem.what()});
      }
  }

  void choose_syntax(const SampledFile& file) {
    if (format_ == "auto") format_ = format_by_content(file);
    exact_names_ =
        source_.names == "auto" ? format_ == "openke" || format_ == "ntriples" : source_.names == "exact";
    syntax_ = format_ == "assertions" ? assertion_syntax(file)
              : format_ == "jsonl"    ? json_syntax(file_)
              : format_ == "openke"   ? openke_syntax(file)
              : format_ == "ntriples" ? ntriples_syntax(!exact_names_)
                                      : column_syntax(source_, file);
  }

  const Relation& relation_of(std::string_view written) {
    if (const auto known = relations_.find(written); known != relations_.end()) return known->second;
    Relation relation{composed(bare_relation(written))};
    const std::string lower = lower_case(relation.name);
    if (!exact_names_ && spellings_.contains(lower)) relation.name = spellings_.at(lower);
    relation.wanted = !lists(source_.drop_relations, lower) &&
                      (source_.keep_relations.empty() || lists(source_.keep_relations, lower));
    return relations_.emplace(written, std::move(relation)).first->second;
  }

  // Empty if the node is of another language, or a web address.
  std::optional<GraphDraft::Node> parse_node(std::string_view text, bool only_concepts) const {
    if (!text.starts_with("/c/")) return only_concepts ? std::nullopt : std::optional(GraphDraft::Node{text});
    if (!text.starts_with(language_prefix_)) return std::nullopt;
    text.remove_prefix(language_prefix_.size());
    const std::size_t slash = std::min(text.find('/'), text.size());
    return GraphDraft::Node{text.substr(0, slash),
                            slash + 1 < text.size() ? tags_of(text[slash + 1]) : Tags{0}};
  }

  void add(const Statement& statement) {
    if (statement.literal) return drop("literal");
    const auto& [relation, wanted] = relation_of(statement.relation);
    if (!wanted) return drop("relation");
    const auto head = parse_node(statement.head, statement.only_concepts);
    const auto tail = parse_node(statement.tail, statement.only_concepts);
    if (!head || !tail) return drop("language");
    if (source_.min_weight && statement.weight < static_cast<float>(*source_.min_weight))
      return drop("weight");

    const std::string head_name = exact_names_ ? composed(head->name) : term_of(head->name);
    const std::string tail_name = exact_names_ ? composed(tail->name) : term_of(tail->name);
    for (const std::string_view name :
         {std::string_view(head_name), std::string_view(relation), std::string_view(tail_name)}) {
      if (name.empty())
        throw BadLine("the head, the relation or the tail is empty", "fill it in or remove the line");
      if (name.find('\n') != std::string_view::npos)
        throw BadLine("a name has a line feed in it", "end all lines alike");
    }
    if (head_name == tail_name && !source_.keep_self_loops) return drop("self_loop");
    draft_.add(split_, {head_name, head->tags}, relation, {tail_name, tail->tags}, statement.weight);
    ++kept_;
  }

  void drop(std::string_view reason) {
    draft_.drop(reason);
    last_reason_ = reason;
  }

  const GraphSource& source_;
  const std::filesystem::path& file_;
  Split split_;
  GraphDraft& draft_;
  const Spellings& spellings_;
  std::string format_;
  std::string language_prefix_;
  std::unique_ptr<LineSyntax> syntax_;
  bool exact_names_ = false;
  std::map<std::string, Relation, std::less<>> relations_;  // By how the file writes them.
  std::int64_t comments_ = 0;
  std::int64_t statements_ = 0;
  std::int64_t kept_ = 0;
  std::string_view last_reason_;
};

std::vector<std::pair<std::filesystem::path, Split>> splits_of(const GraphSource& source) {
  std::vector<std::pair<std::filesystem::path, Split>> splits{{source.file, Split::kTrain}};
  if (!source.valid.empty()) splits.emplace_back(source.valid, Split::kValid);
  if (!source.test.empty()) splits.emplace_back(source.test, Split::kTest);
  return splits;
}

WholeGraph read_files(Group& group, const GraphSource& source, const Spellings& spellings) {
  GraphDraft draft;
  for (const auto& [file, split] : splits_of(source))
    FileReader(source, file, split, draft, spellings).read(group);
  return std::move(draft).finish(group);
}

}  // namespace

void check_graph(const GraphSource& source) {
  GraphDraft draft;
  for (const auto& [file, split] : splits_of(source)) FileReader(source, file, split, draft, {}).read_alone();
}

WholeGraph read_graph(Group& group, const GraphSource& source) {
  const Activity activity("reading the graph", Activity::Kind::kData);
  WholeGraph graph = read_files(group, source, {});
  // No rank sees all spellings as it reads. Few files have several, so those are read again.
  const Spellings spellings = nlohmann::json::parse(
      group.broadcast([&] { return nlohmann::json(find_spellings(graph.relations)).dump(); }));
  if (!spellings.empty()) {
    const std::int64_t before = std::ssize(graph.relations);
    graph = {};
    graph = read_files(group, source, spellings);
    log_count(source.file, before - std::ssize(graph.relations),
              "relations joined to one that differs only in case");
  }
  if (group.rank() == 0 && graph.facts.empty()) {
    throw InputError({{source.file},
                      "each of its triples is a self-loop or is held out",
                      "give `valid` and `test` files of their own"});
  }
  return graph;
}

}  // namespace kgtrain
