#include "text/rdf/label_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>

#include "text/tables/rows.h"

namespace kgtrain {
namespace {

const Column kLabelledColumn{"id", {"id", "node", "iri", "uri", "entity", "item", "qid"}};
const Column kLabelColumn{"label", {"label", "preflabel", "itemlabel", "entitylabel", "name"}};
const Column kLabelLanguageColumn{"language", {"language", "lang"}};
const TableKind kLabelsTable{.columns = {kLabelledColumn, kLabelColumn, kLabelLanguageColumn},
                             .forms = {{"id", "label"}, {"id", "label", "language"}}};

// As opposed to a language's name, or a description in a table without a header.
bool is_language_tag(std::string_view text) {
  const std::string_view primary = text.substr(0, text.find_first_of("-_"));
  const auto is_letter = [](unsigned char byte) { return std::isalpha(byte) != 0; };
  // Wikidata has `simple` for simple English.
  return text == "simple" ||
         ((primary.size() == 2 || primary.size() == 3) && std::ranges::all_of(primary, is_letter) &&
          text.find(' ') == std::string_view::npos);
}

// SPARQL's and KGTK's tables write <IRI> and "label"@en.
LabelRow without_rdf_marks(LabelRow row) {
  if (row.id.starts_with('<') && row.id.ends_with('>')) row.id = row.id.substr(1, row.id.size() - 2);
  const std::size_t at = row.label.rfind('@');
  const bool is_tagged = at != std::string_view::npos && at >= 2 && row.label[at - 1] == row.label[0] &&
                         (row.label[0] == '"' || row.label[0] == '\'');
  return is_tagged ? LabelRow{row.id, row.label.substr(1, at - 2), row.label.substr(at + 1)} : row;
}

}  // namespace

void read_label_table(LineReader lines, const std::function<void(const LabelRow&)>& use) {
  SampledFile file(std::move(lines));
  read_rows(file, find_layout(file, kLabelsTable), [&](Row& row) {
    const std::string id = row.record->take_text(kLabelledColumn),
                      label = row.record->take_text(kLabelColumn),
                      language = row.record->take_text(kLabelLanguageColumn);
    if (id.empty()) throw BadLine("the id is missing", "give `id` and `label`");
    if (!language.empty() && !is_language_tag(language)) {
      throw BadLine(fmt::format("the language '{}' is no tag such as en or pt-BR", language),
                    "correct it or, if that column holds something else, name the columns in a header");
    }
    const LabelRow plain = without_rdf_marks({id, label, language});
    use(plain);
    // A table declares no prefixes, so wd:Q42 also stands for Q42.
    const std::size_t colon = plain.id.find(':');
    if (colon != std::string_view::npos && plain.id.find('/') == std::string_view::npos && plain.id[0] != '_')
      use({plain.id.substr(colon + 1), plain.label, plain.language, true});
  });
}

}  // namespace kgtrain
