#include "inference/search/required_words.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <set>

#include "text/datasets/commongen.h"
#include "text/english/inflection.h"

namespace kgtrain {
namespace {

static_assert(kMaxConceptsInSet <= RequiredWords::kMost);

std::string capitalised(std::string word) {
  if (!word.empty() && word.front() >= 'a' && word.front() <= 'z') word.front() -= 'a' - 'A';
  return word;
}

// Of a phrase, the first word decides.
bool is_ing_form(std::string_view form, std::string_view lemma) {
  const std::string_view word = form.substr(0, form.find(' '));
  return word.ends_with("ing") && word != lemma.substr(0, lemma.find(' '));
}

}  // namespace

std::vector<bool> word_ending_tokens(const Tokenizer& tokenizer, std::int64_t end_token) {
  // After a word, since SentencePiece drops the space that opens a text.
  TokenIds pair{tokenizer.encode("a").back(), 0};
  const std::size_t before = tokenizer.decode({pair.data(), 1}).size();
  std::vector<bool> ends(tokenizer.size());
  for (std::int64_t token = 0; token < tokenizer.size(); ++token) {
    pair.back() = token;
    const std::string text = tokenizer.decode(pair).substr(before);
    const bool continues_number =
        text.size() > 1 && text[0] != ' ' && std::isdigit(static_cast<unsigned char>(text[1])) != 0;
    ends[token] =
        token == end_token || text == "'s" || (text.find_first_of(" .,;:!?)\"") == 0 && !continues_number);
  }
  return ends;
}

RequiredWords::RequiredWords(const std::vector<std::string>& concepts, const Tokenizer& tokenizer,
                             const std::vector<bool>& ends_word)
    : ends_word_(&ends_word) {
  for (const std::string& form : inflected_forms("be")) forms_of_be_.push_back(tokenizer.encode(" " + form));
  for (const std::string& lemma : concepts) {
    shortest_.push_back(0);
    const std::vector<std::string> forms = inflected_forms(lemma);
    for (const std::string& form : forms) {
      for (const std::string& text : {" " + form, form, capitalised(form)})
        add_spelling(tokenizer, text, is_ing_form(form, forms.front()));
    }
    add_spelling(tokenizer, " " + capitalised(forms.front()));  // It may be a name.
  }
}

RequiredWords::RequiredWords(std::span<const Value> values, const Tokenizer& tokenizer,
                             const std::vector<bool>& ends_word)
    : ends_word_(&ends_word),
      are_values_(true),
      number_marks_{tokenizer.encode("a.").back(), tokenizer.encode("a,").back()} {
  for (const Value& value : values) {
    shortest_.push_back(0);
    for (const std::string& form : value.forms) {
      for (const std::string& text : std::set{" " + form, " " + capitalised(form), form, capitalised(form)})
        add_spelling(tokenizer, text);
    }
  }
}

// To the last word.
void RequiredWords::add_spelling(const Tokenizer& tokenizer, const std::string& text, bool follows_be) {
  const Spelling& added = spellings_.emplace_back(
      tokenizer.encode(text), Concepts{1} << (shortest_.size() - 1), !text.starts_with(' '), follows_be);
  std::int64_t& shortest = shortest_.back();
  if (!added.opens_text && !follows_be && (shortest == 0 || std::ssize(added.tokens) < shortest))
    shortest = std::ssize(added.tokens);
}

bool RequiredWords::ends_with_be(std::span<const std::int64_t> text) const {
  return std::ranges::any_of(forms_of_be_, [&](const TokenIds& form) {
    return form.size() <= text.size() && std::ranges::equal(text.last(form.size()), form);
  });
}

std::int64_t RequiredWords::tokens_to_write(Concepts words) const {
  std::int64_t tokens = 0;
  for (std::size_t i = 0; i < shortest_.size(); ++i) tokens += (words >> i & 1U) != 0 ? shortest_[i] : 0;
  return tokens;
}

std::vector<RequiredWords::Step> RequiredWords::steps_after(std::span<const std::int64_t> text,
                                                            const Progress& progress) const {
  std::vector<Step> steps;
  for (const auto& [tokens, word, opens_text, follows_be] : spellings_) {
    if ((progress.closed & word) != 0) continue;
    // A text that ends with "ski" need not start that again, but may go on to "skiing".
    const std::size_t least = (progress.met & word) != 0 ? 1 : 0;
    for (std::size_t written = least; written < tokens.size() && written <= text.size(); ++written) {
      if (opens_text && written != text.size()) continue;
      if (!std::ranges::equal(text.last(written), std::span(tokens).first(written))) continue;
      if (follows_be && !ends_with_be(text.first(text.size() - written))) continue;
      steps.push_back({tokens[written], word, static_cast<std::int64_t>(tokens.size() - written - 1)});
    }
  }
  return steps;
}

RequiredWords::Progress RequiredWords::after(const Progress& before, std::span<const Step> steps,
                                             std::int64_t token) const {
  // An embedding can have more rows than the tokenizer has tokens.
  const bool ends_word = token < std::ssize(*ends_word_) && (*ends_word_)[token];
  const bool is_number_mark = std::ranges::count(number_marks_, token) > 0;
  Progress next{.closed = ends_word && !is_number_mark ? before.met : before.closed};
  next.met = is_number_mark ? before.met : next.closed;
  for (const Step& step : steps) next.met |= step.token == token && step.remaining == 0 ? step.word : 0;
  next.tokens_needed = tokens_to_write(~next.met);
  for (const Step& step : steps) {
    if (step.token != token || (next.met & step.word) != 0) continue;
    next.begun = true;
    // Going on with this word may undo one that the text ends with, so only the closed ones count.
    next.tokens_needed =
        std::min(next.tokens_needed, step.remaining + tokens_to_write(~(next.closed | step.word)));
  }
  return next;
}

int RequiredWords::count_met(std::span<const std::int64_t> text) const {
  Progress progress = at_start();
  for (std::size_t i = 0; i < text.size(); ++i)
    progress = after(progress, steps_after(text.first(i), progress), text[i]);
  return std::popcount(progress.met);
}

}  // namespace kgtrain
