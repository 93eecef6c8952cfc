#include "text/rdf/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/log.h"
#include "text/rdf/iri.h"
#include "text/rdf/literal_words.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// In order of preference. FOAF's comes last, and is also a fact: it is often a longer form of the label.
constexpr std::array<std::string_view, 5> kLabelPredicates{
    "http://www.w3.org/2000/01/rdf-schema#label", "http://www.w3.org/2004/02/skos/core#prefLabel",
    "http://schema.org/name", "https://schema.org/name", kFoafName};

enum LanguageFit : std::uint8_t { kSameTag, kSameLanguage, kNoLanguage, kForeign };

LanguageFit fit_of(std::string_view tag, std::string_view language) {
  if (tag.empty() || tag == "mul" || tag == "und")
    return kNoLanguage;  // Wikidata's `mul` is for all languages.
  return lower_case(tag) == language ? kSameTag : is_of_language(tag, language) ? kSameLanguage : kForeign;
}

// A Wikibase states facts with .../prop/direct/P31, and labels .../entity/P31.
std::string wikibase_entity(std::string iri) {
  constexpr std::string_view kDirect = "/prop/direct/";
  const std::size_t start = iri.find(kDirect);
  return start == std::string::npos ? "" : iri.replace(start, kDirect.size(), "/entity/");
}

}  // namespace

bool is_of_language(std::string_view tag, std::string_view language) {
  const auto primary = [](std::string_view whole) {
    return lower_case(whole.substr(0, whole.find_first_of("-_")));
  };
  return primary(tag) == primary(language);
}

Labels::Labels(std::string_view language, std::filesystem::path file)
    : language_(lower_case(language)), file_(std::move(file)) {
  if (file_.empty()) return;
  PeekedText text(file_);
  if (const std::optional<RdfSyntax> syntax = rdf_syntax_of(text)) {
    parse_rdf(std::move(text), {*syntax, "labels "}, [&](const RdfStatement& statement) { note(statement); });
  } else {
    read_label_table(std::move(text).lines(),
                     [&](const LabelRow& row) { add(row, row.is_shortened ? 1 : 0); });
  }
  if (empty()) {
    throw InputError(
        {{file_},
         fmt::format("it has no label in the language '{}'", language),
         "set `language` to one that it has; RDF gives labels by rdfs:label, skos:prefLabel or schema:name"});
  }
  from_file_.swap(noted_);
}

void Labels::add(const LabelRow& row, std::uint8_t source) {
  const Rank rank{fit_of(row.language, language_), source};
  // A blank node has no local name, so it is better called in any language.
  const bool is_usable = rank.language != kForeign || row.id.starts_with("_:");
  Label label{is_usable ? plain_text(row.label) : "", rank};
  if (is_usable && label.text.empty()) return;
  usable_ += is_usable ? 1 : 0;
  const auto [entry, is_new] = noted_.try_emplace(composed(row.id));
  if (!is_new && is_usable && rank == entry->second.rank && label.text != entry->second.text) ++rivals_;
  if (is_new || rank < entry->second.rank) entry->second = std::move(label);
}

bool Labels::note(const RdfStatement& statement) {
  for (const RdfTerm* node : {&statement.subject, &statement.object}) {
    if (node->local_start > 0 && node->text.find('/', node->local_start) != std::string::npos)
      local_starts_.try_emplace(composed(node->text),
                                composed(node->text.substr(0, node->local_start)).size());
  }
  if (statement.object.kind != RdfTerm::kLiteral) return false;
  const auto predicate = std::ranges::find(kLabelPredicates, statement.predicate.text);
  if (predicate == kLabelPredicates.end()) return false;
  add({statement.subject.text, statement.object.text, statement.object.language},
      predicate - kLabelPredicates.begin());
  return predicate != kLabelPredicates.end() - 1;
}

std::string_view Labels::label_of(const std::string& id) {
  ++asked_;
  bool is_foreign = false;
  const auto find = [&](const std::unordered_map<std::string, Label>& labels, const std::string& key) {
    const auto found = labels.find(key);
    is_foreign = is_foreign || (found != labels.end() && found->second.text.empty());
    return found == labels.end() ? std::string_view() : found->second.text;
  };
  const std::string entity = wikibase_entity(id);
  std::string_view label;
  if (!from_file_.empty()) {
    // A table may give just the last part of an IRI, such as Q42.
    for (const std::string& key : {id, entity, has_scheme(id) ? local_name(id) : ""}) {
      if (label.empty() && !key.empty()) label = find(from_file_, key);
    }
    found_in_file_ += label.empty() ? 0 : 1;
  }
  if (label.empty()) label = find(noted_, id);
  if (label.empty() && !entity.empty()) label = find(noted_, entity);
  found_ += label.empty() ? 0 : 1;
  foreign_ += label.empty() && is_foreign ? 1 : 0;
  return label;
}

std::string Labels::local_name_of(const std::string& iri) const {
  const auto start = local_starts_.find(iri);
  const std::string name = plain_text(local_name(iri, start == local_starts_.end() ? 0 : start->second));
  return name.empty() ? "<" + iri + ">" : name;
}

void Labels::report(const std::filesystem::path& graph_file) const {
  const std::string name = graph_file.string();
  if (!empty()) log_info(fmt::format("{}: {} of {} nodes and relations have a label", name, found_, asked_));
  log_count(graph_file, rivals_, "labels not used because one as good came first");
  if (foreign_ > 0) {
    log_warning(fmt::format(
        "{}: nodes and relations labelled only in other languages than '{}': {}; `language` chooses", name,
        language_, foreign_));
  }
  if (file_.empty()) return;
  if (found_in_file_ > 0) return log_count(file_, found_in_file_, "labels used");
  log_warning(
      fmt::format("{}: none of its ids is in {}; give whole IRIs or their last parts, in the same case",
                  file_.string(), name));
}

}  // namespace kgtrain
