#include "inference/search/search.h"

#include <numeric>

#include "cluster/collectives/over_ranks.h"
#include "inference/search/constrained_beam.h"
#include "inference/search/sampled_beam.h"
#include "kernels/ops/best_tokens.h"

namespace kgtrain {
namespace {

// An input's own, so that its samples do not depend on the other inputs.
RandomKey key_of(const Example& input, const Sampling& sampling) {
  RandomKey key = RandomKey(sampling.seed).with("sampling");
  for (const std::int64_t token : input.source) key = key.with(token);
  return key;
}

// A batch's beams and their cache. The decoder sees one row for each live hypothesis. Without an encoder,
// each slot of the cache starts with the prompt, whose last token is the beam's start token.
class BatchSearch {
 public:
  BatchSearch(const Architecture& architecture, std::span<const Example> examples, const Batch& inputs,
              const SearchSettings& settings, const std::vector<RequiredWords>& required, at::Device device)
      : inputs_(inputs),
        settings_(settings),
        device_(device),
        slot_rows_(settings.max_tokens + (architecture.is_decoder_only() ? inputs.source.rows.longest() : 0)),
        cache_(first_row(std::ssize(examples), 0)) {
    const bool prompted = architecture.is_decoder_only();
    const std::int64_t end = architecture.end_token;
    for (const Example& example : examples) {
      const std::int64_t start = prompted ? example.source.back() : architecture.decoder_start_token;
      starts_.push_back(prompted ? std::ssize(example.source) - 1 : 0);
      if (settings.sampling) {
        beams_.push_back(
            std::make_unique<SampledBeam>(settings, start, end, key_of(example, *settings.sampling)));
      } else if (required.empty()) {
        beams_.push_back(std::make_unique<Beam>(settings, start, end));
      } else {
        beams_.push_back(std::make_unique<ConstrainedBeam>(settings, start, end, required[beams_.size()],
                                                           architecture.start_token ? 2 : 1));
      }
    }
  }

  // The prompts, which go to each beam's first slot.
  DecoderView prompt_view() {
    std::vector<RowSpan> histories;
    Indices rows;
    for (const RowSpan& prompt : inputs_.source.rows.spans()) {
      const RowSpan& history =
          histories.emplace_back(RowSpan{first_row(std::ssize(histories), 0), prompt.length});
      for (std::int64_t position = 0; position < prompt.length; ++position)
        rows.push_back(history.begin + position);
    }
    cache_.write_at(to_tensor(rows, device_));
    return {.target = inputs_.source, .history = Packing(histories, device_), .cache = &cache_};
  }

  bool is_over() const {
    return std::ranges::all_of(beams_, [](const auto& beam) { return beam->live().empty(); });
  }

  DecoderView view() {
    std::vector<RowSpan> histories;
    Indices examples, new_rows, latest, positions;
    for (std::int64_t example = 0; example < std::ssize(beams_); ++example) {
      for (const Beam::LiveHypothesis& hypothesis : beams_[example]->live()) {
        examples.push_back(example);
        positions.push_back(starts_[example] + position_);
        histories.push_back({first_row(example, hypothesis.slot), positions.back() + 1});
        new_rows.push_back(histories.back().begin + positions.back());
        latest.push_back(hypothesis.tokens.back());
      }
    }
    cache_.write_at(to_tensor(new_rows, device_));
    return {
        .target = {Packing::dense(Indices(examples.size(), 1), device_), to_tensor(latest, device_),
                   to_tensor(positions, device_)},
        .history = Packing(histories, device_),
        .source = inputs_.source.rows.select(examples),
        .concepts = inputs_.concepts.rows.examples() > 0 ? inputs_.concepts.rows.select(examples) : Packing(),
        .cache = &cache_};
  }

  void force(std::int64_t token) { advance(Candidates(beams_.size(), {{.token = token}})); }

  void sample(const Tensor& logits) {
    const Tensor on_host = logits.cpu();
    Candidates candidates(beams_.size());
    std::int64_t row = 0;
    for (std::size_t example = 0; example < beams_.size(); ++example) {
      auto& beam = dynamic_cast<SampledBeam&>(*beams_[example]);
      for (std::size_t parent = 0; parent < beam.live().size(); ++parent)
        std::ranges::copy(beam.draw(parent, elements<float>(on_host[row++])),
                          std::back_inserter(candidates[example]));
    }
    advance(std::move(candidates));
  }

  void choose(const Tensor& logits) {
    std::int64_t count = 0;
    for (const auto& beam : beams_)
      count = std::max(count, std::min(beam->candidates_needed(), logits.size(1)));
    const BestTokens best = best_tokens(logits, count);
    const Indices tokens = to_vector<std::int64_t>(best.tokens);
    const std::vector<float> log_probabilities = to_vector<float>(best.log_probabilities);

    Candidates candidates(beams_.size());
    std::vector<Unlikely> unlikely;
    std::int64_t row = 0;
    for (std::size_t example = 0; example < beams_.size(); ++example) {
      for (std::size_t parent = 0; parent < beams_[example]->live().size(); ++parent, ++row) {
        for (std::int64_t i = row * count; i < (row + 1) * count; ++i)
          candidates[example].push_back({parent, tokens[i], log_probabilities[i]});
        const Beam::Candidate likeliest = *(candidates[example].end() - count);
        for (const std::int64_t token : beams_[example]->wanted_after(parent)) {
          if (std::ranges::count(std::span(tokens).subspan(row * count, count), token) == 0)
            unlikely.push_back({example, row, token, likeliest});
        }
      }
    }
    if (!unlikely.empty()) add_unlikely(candidates, unlikely, logits);
    advance(std::move(candidates));
  }

  std::vector<Hypotheses> results() const {
    std::vector<Hypotheses> all;
    all.reserve(beams_.size());
    for (const auto& beam : beams_) all.push_back(beam->finished());
    return all;
  }

 private:
  using Candidates = std::vector<std::vector<Beam::Candidate>>;  // For each beam.
  // A token that a beam wants, and that is not among its row's likeliest.
  struct Unlikely {
    std::size_t example = 0;
    std::int64_t row = 0;
    std::int64_t token = 0;
    Beam::Candidate likeliest;
  };

  std::int64_t first_row(std::int64_t example, std::int64_t slot) const {
    return (example * settings_.beams + slot) * slot_rows_;
  }

  // A token's log-probability lies as far below the likeliest's as its logit does, so no second softmax is
  // needed.
  void add_unlikely(Candidates& candidates, const std::vector<Unlikely>& unlikely,
                    const Tensor& logits) const {
    Indices places;
    for (const Unlikely& wanted : unlikely) {
      const std::int64_t first = wanted.row * logits.size(1);
      places.insert(places.end(), {first + wanted.token, first + wanted.likeliest.token});
    }
    const std::vector<float> pairs = to_vector<float>(logits.take(to_tensor(places, device_)));
    for (std::size_t i = 0; i < unlikely.size(); ++i) {
      const auto& [example, row, token, likeliest] = unlikely[i];
      candidates[example].push_back(
          {likeliest.parent, token, likeliest.log_probability + pairs[2 * i] - pairs[2 * i + 1]});
    }
  }

  void advance(Candidates candidates) {
    Indices from, to;
    for (std::int64_t example = 0; example < std::ssize(beams_); ++example) {
      if (candidates[example].empty()) continue;
      for (const Beam::Move& move : beams_[example]->advance(std::move(candidates[example]))) {
        // A slot that shares no start token lacks the prompt too.
        const std::int64_t first = move.first == 0 ? 0 : starts_[example] + move.first;
        for (std::int64_t position = first; position <= starts_[example] + position_; ++position) {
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
  std::vector<std::unique_ptr<Beam>> beams_;
  Indices starts_;  // The position of each beam's start token.
  std::int64_t slot_rows_;
  KeyValueCache cache_;
  std::int64_t position_ = 0;  // From the start token on.
};

// To send between ranks: each hypothesis as its score's bits, its length and its tokens.
Indices flatten(std::span<const Hypothesis> hypotheses) {
  Indices numbers;
  for (const auto& [tokens, score] : hypotheses) {
    numbers.insert(numbers.end(), {score_to_bits(score), std::ssize(tokens)});
    numbers.insert(numbers.end(), tokens.begin(), tokens.end());
  }
  return numbers;
}

Hypotheses unflatten(const Indices& numbers) {
  Hypotheses hypotheses;
  for (auto next = numbers.begin(); next != numbers.end(); next += 2 + next[1])
    hypotheses.push_back({{next + 2, next + 2 + next[1]}, score_from_bits(next[0])});
  return hypotheses;
}

}  // namespace

std::int64_t most_tokens(const SearchSettings& settings, const Architecture& model) {
  return std::min(settings.max_tokens, model.positions.value_or(settings.max_tokens));
}

std::vector<Hypotheses> search(const LoadedModel& loaded, std::span<const Example> examples,
                               SearchSettings settings, const std::vector<RequiredWords>& required) {
  Seq2Seq& model = loaded.model;
  ParameterStore& store = loaded.store;
  const Architecture& architecture = model.architecture();
  settings.max_tokens = most_tokens(settings, architecture);
  const Batch inputs = model.prepare(examples, loaded.lookup, {}, store.device());
  BatchSearch beams(architecture, examples, inputs, settings, required, store.device());
  Pass reading(store, Pass::Mode::kInference, inputs.empty());
  Tensor encoded;
  if (architecture.is_decoder_only()) {
    model.prefill(reading, inputs, beams.prompt_view());
  } else {
    encoded = model.encode(reading, inputs);
  }

  for (bool first = true; store.any_needs_weights(!beams.is_over()); first = false) {
    Pass pass(store, Pass::Mode::kInference, beams.is_over());
    const Tensor logits = model.logits(pass, inputs, encoded, beams.view());
    if (beams.is_over()) continue;
    if (first && architecture.start_token) {
      beams.force(*architecture.start_token);
    } else if (settings.sampling) {
      beams.sample(logits);
    } else {
      beams.choose(logits);
    }
  }
  return beams.results();
}

std::vector<Hypotheses> search_over_ranks(const LoadedModel& loaded, const std::vector<Example>& inputs,
                                          const SearchSettings& settings, std::int64_t batch_size,
                                          const std::vector<RequiredWords>& required) {
  // Texts of like length end together, which keeps a batch full.
  Indices longest_first(inputs.size());
  std::iota(longest_first.begin(), longest_first.end(), 0);
  std::ranges::stable_sort(longest_first, std::greater(),
                           [&](std::int64_t index) { return inputs[index].source.size(); });
  const std::vector<Indices> found = map_over_ranks(
      loaded.store.world(), "generating", std::ssize(inputs), batch_size, [&](const Indices& batch) {
        std::vector<Example> own;
        own.reserve(batch.size());
        std::vector<RequiredWords> words;
        for (const std::int64_t place : batch) {
          own.push_back(inputs[longest_first[place]]);
          if (!required.empty()) words.push_back(required[longest_first[place]]);
        }
        std::vector<Indices> results;
        for (const Hypotheses& hypotheses : search(loaded, own, settings, words))
          results.push_back(
              flatten(std::span(hypotheses).first(std::min(settings.n_best, std::ssize(hypotheses)))));
        return results;
      });
  std::vector<Hypotheses> all(inputs.size());
  for (std::size_t place = 0; place < found.size(); ++place)
    all[longest_first[place]] = unflatten(found[place]);
  return all;
}

}  // namespace kgtrain
