#include "inference/search.h"

#include <bit>
#include <numeric>

#include "inference/over_ranks.h"
#include "kernels/best_tokens.h"

namespace kgtrain {
namespace {

// A batch's beams and their cache. The decoder sees one row for each open hypothesis.
class BatchSearch {
 public:
  BatchSearch(const Architecture& architecture, const Batch& inputs, const SearchSettings& settings,
              at::Device device)
      : inputs_(inputs),
        settings_(settings),
        device_(device),
        beams_(inputs.source.rows.examples(),
               Beam(settings, architecture.decoder_start_token, architecture.end_token)),
        cache_(first_row(std::ssize(beams_), 0)) {}

  bool is_over() const {
    return std::ranges::all_of(beams_, [](const Beam& beam) { return beam.open().empty(); });
  }

  DecoderView view() {
    std::vector<RowSpan> histories;
    Indices examples, new_rows, latest;
    for (std::int64_t example = 0; example < std::ssize(beams_); ++example) {
      for (const Beam::Open& hypothesis : beams_[example].open()) {
        examples.push_back(example);
        histories.push_back({first_row(example, hypothesis.slot), position_ + 1});
        new_rows.push_back(histories.back().begin + position_);
        latest.push_back(hypothesis.tokens.back());
      }
    }
    cache_.write_at(to_tensor(new_rows, device_));
    const Tensor ids = to_tensor(latest, device_);
    return {
        .target = {Packing::dense(Indices(examples.size(), 1), device_), ids,
                   ids.new_full(ids.sizes(), position_)},
        .history = Packing(histories, device_),
        .source = inputs_.source.rows.select(examples),
        .concepts = inputs_.concepts.rows.examples() > 0 ? inputs_.concepts.rows.select(examples) : Packing(),
        .cache = &cache_};
  }

  void force(std::int64_t token) {
    advance(Indices(beams_.size(), token), std::vector<float>(beams_.size()), 1);
  }

  void choose(const Tensor& logits) {
    std::int64_t count = 0;
    for (const Beam& beam : beams_) count = std::max(count, std::min(beam.offers_needed(), logits.size(1)));
    const BestTokens best = best_tokens(logits, count);
    advance(to_vector<std::int64_t>(best.tokens), to_vector<float>(best.log_probabilities), count);
  }

  std::vector<Hypotheses> results() const {
    std::vector<Hypotheses> all;
    all.reserve(beams_.size());
    for (const Beam& beam : beams_) all.push_back(beam.finished());
    return all;
  }

 private:
  std::int64_t first_row(std::int64_t example, std::int64_t slot) const {
    return (example * settings_.beams + slot) * settings_.max_tokens;
  }

  // With `count` tokens for each of the view's rows.
  void advance(const Indices& tokens, const std::vector<float>& log_probabilities, std::int64_t count) {
    Indices from, to;
    std::size_t next = 0;
    for (std::int64_t example = 0; example < std::ssize(beams_); ++example) {
      std::vector<Beam::Offer> offers;
      for (std::size_t i = 0; i < beams_[example].open().size() * count; ++i, ++next)
        offers.push_back({i / count, tokens[next], log_probabilities[next]});
      if (offers.empty()) continue;
      for (const Beam::Move& move : beams_[example].advance(std::move(offers))) {
        for (std::int64_t position = move.first; position <= position_; ++position) {
          from.push_back(first_row(example, move.from) + position);
          to.push_back(first_row(example, move.to) + position);
        }
      }
    }
    if (!from.empty()) cache_.copy_rows(to_tensor(from, device_), to_tensor(to, device_));
    ++position_;
  }

  const Batch& inputs_;
  SearchSettings settings_;
  at::Device device_;
  std::vector<Beam> beams_;
  KeyValueCache cache_;
  std::int64_t position_ = 0;
};

// For the way between ranks: each hypothesis as its score's bits, its length and its tokens.
Indices flatten(const Hypotheses& hypotheses) {
  Indices numbers;
  for (const auto& [tokens, score] : hypotheses) {
    numbers.insert(numbers.end(), {std::bit_cast<std::int32_t>(score), std::ssize(tokens)});
    numbers.insert(numbers.end(), tokens.begin(), tokens.end());
  }
  return numbers;
}

Hypotheses unflatten(const Indices& numbers) {
  Hypotheses hypotheses;
  for (auto next = numbers.begin(); next != numbers.end(); next += 2 + next[1])
    hypotheses.push_back(
        {{next + 2, next + 2 + next[1]}, std::bit_cast<float>(static_cast<std::int32_t>(next[0]))});
  return hypotheses;
}

}  // namespace

std::vector<Hypotheses> search(Seq2Seq& model, ParameterStore& store, const Batch& inputs,
                               SearchSettings settings) {
  const Architecture& architecture = model.architecture();
  settings.max_tokens = std::min(settings.max_tokens, architecture.positions.value_or(settings.max_tokens));
  Pass encoding(store, Pass::Mode::kInference, inputs.empty());
  const Tensor encoded = model.encode(encoding, inputs);

  BatchSearch beams(architecture, inputs, settings, store.device());
  for (bool first = true; store.any_needs_weights(!beams.is_over()); first = false) {
    Pass pass(store, Pass::Mode::kInference, beams.is_over());
    const Tensor logits = model.logits(pass, inputs, encoded, beams.view());
    if (beams.is_over()) continue;
    if (first && architecture.start_token) {
      beams.force(*architecture.start_token);
    } else {
      beams.choose(logits);
    }
  }
  return beams.results();
}

std::vector<Hypotheses> search_over_ranks(Group& world, Seq2Seq& model, ParameterStore& store,
                                          const std::vector<Example>& inputs, const VectorLookup& lookup,
                                          const SearchSettings& settings, std::int64_t batch_size) {
  // Texts of like length end together, which keeps a batch full.
  Indices longest_first(inputs.size());
  std::iota(longest_first.begin(), longest_first.end(), 0);
  std::ranges::stable_sort(longest_first, std::greater(),
                           [&](std::int64_t index) { return inputs[index].source.size(); });
  const std::vector<Indices> found =
      map_over_ranks(world, "generating", std::ssize(inputs), batch_size, [&](const Indices& batch) {
        std::vector<Example> own;
        own.reserve(batch.size());
        for (const std::int64_t place : batch) own.push_back(inputs[longest_first[place]]);
        std::vector<Indices> results;
        for (const Hypotheses& hypotheses :
             search(model, store, model.prepare(own, lookup, {}, store.device()), settings))
          results.push_back(flatten(hypotheses));
        return results;
      });
  std::vector<Hypotheses> all(inputs.size());
  for (std::size_t place = 0; place < found.size(); ++place)
    all[longest_first[place]] = unflatten(found[place]);
  return all;
}

}  // namespace kgtrain
