#include "inference/search/batch_search.h"

#include "inference/search/constrained_beam.h"
#include "inference/search/sampled_beam.h"
#include "kernels/ops/best_tokens.h"

namespace kgtrain {
namespace {

// Most texts are shorter, so slots start with room for so many. Unused room would still have to be paged in.
constexpr std::int64_t kUsualTokens = 80;

// An input's own, so that its samples do not depend on the other inputs.
RandomKey key_of(const Example& input, const Sampling& sampling) {
  RandomKey key = RandomKey(sampling.seed).with("sampling");
  for (const std::int64_t token : input.source) key = key.with(token);
  return key;
}

// A token that a beam wants, and that is not among its row's likeliest.
struct Unlikely {
  std::vector<Beam::Candidate>* candidates = nullptr;
  std::int64_t row = 0;
  std::int64_t token = 0;
  Beam::Candidate likeliest;
};

// A token's log-probability lies as far below the likeliest's as its logit does, so no second softmax is
// needed.
void add_unlikely(const std::vector<Unlikely>& unlikely, const Tensor& logits) {
  Indices places;
  for (const Unlikely& wanted : unlikely) {
    const std::int64_t first = wanted.row * logits.size(1);
    places.insert(places.end(), {first + wanted.token, first + wanted.likeliest.token});
  }
  const std::vector<float> pairs = to_vector<float>(logits.take(to_tensor(places, logits.device())));
  for (std::size_t i = 0; i < unlikely.size(); ++i) {
    const auto& [candidates, row, token, likeliest] = unlikely[i];
    candidates->push_back(
        {likeliest.parent, token, likeliest.log_probability + pairs[2 * i] - pairs[2 * i + 1]});
  }
}

}  // namespace

BatchSearch::BatchSearch(const LoadedModel& loaded, std::span<const Example> examples,
                         const SearchSettings& settings, const std::vector<RequiredWords>& required,
                         std::int64_t seats)
    : examples_(examples),
      settings_(settings),
      device_(loaded.store.device()),
      forced_token_(loaded.model.architecture().start_token) {
  const Architecture& model = loaded.model.architecture();
  const bool prompted = model.is_decoder_only();
  for (const Example& example : examples) {
    const std::int64_t start = prompted ? example.source.back() : model.decoder_start_token;
    std::unique_ptr<Beam> beam;
    if (settings.sampling) {
      beam = std::make_unique<SampledBeam>(settings, start, model.end_token,
                                           key_of(example, *settings.sampling));
    } else if (required.empty()) {
      beam = std::make_unique<Beam>(settings, start, model.end_token);
    } else {
      beam = std::make_unique<ConstrainedBeam>(settings, start, model.end_token, required[inputs_.size()],
                                               forced_token_ ? 2 : 1);
    }
    inputs_.push_back({std::move(beam), prompted ? std::ssize(example.source) - 1 : 0});
    latest_start_ = std::max(latest_start_, inputs_.back().start);
  }
  cache_ = KeyValueCache(seats * settings.beams, latest_start_ + std::min(settings.max_tokens, kUsualTokens));
  while (seats > 0) free_seats_.push_back(--seats);
}

std::int64_t BatchSearch::first_row(const Input& input, std::int64_t slot) const {
  return (input.seat * settings_.beams + slot) * cache_.slot_rows();
}

Indices BatchSearch::admit() {
  Indices joined;
  for (; !free_seats_.empty() && next_waiting_ < std::ssize(inputs_); free_seats_.pop_back()) {
    inputs_[next_waiting_].seat = free_seats_.back();
    running_.push_back(joined.emplace_back(next_waiting_++));
  }
  return joined;
}

DecoderView BatchSearch::prompt_view(const Indices& joined) {
  std::vector<Example> prompts;
  std::vector<RowSpan> histories;
  Indices rows;
  for (const std::int64_t index : joined) {
    const RowSpan history{first_row(inputs_[index], 0), std::ssize(examples_[index].source)};
    prompts.push_back({.source = examples_[index].source});
    histories.push_back(history);
    for (std::int64_t position = 0; position < history.length; ++position)
      rows.push_back(history.begin + position);
  }
  cache_.write_at(to_tensor(rows, device_));
  return {
      .target = pack_sources(prompts, {}, device_), .history = Packing(histories, device_), .cache = &cache_};
}

DecoderView BatchSearch::view(const Batch& batch) {
  if (std::ranges::any_of(
          running_, [&](std::int64_t index) { return inputs_[index].position() == cache_.slot_rows(); }))
    cache_.lengthen_slots(latest_start_ + settings_.max_tokens);
  std::vector<RowSpan> histories;
  Indices examples, new_rows, latest, positions;
  for (const std::int64_t index : running_) {
    const Input& input = inputs_[index];
    for (const Beam::LiveHypothesis& hypothesis : input.beam->live()) {
      examples.push_back(index);
      positions.push_back(input.position());
      histories.push_back({first_row(input, hypothesis.slot), input.position() + 1});
      new_rows.push_back(histories.back().begin + input.position());
      latest.push_back(hypothesis.tokens.back());
    }
  }
  cache_.write_at(to_tensor(new_rows, device_));
  return {.target = {Packing::dense(Indices(examples.size(), 1), device_), to_tensor(latest, device_),
                     to_tensor(positions, device_)},
          .history = Packing(histories, device_),
          .source = batch.source.rows.select(examples),
          .concepts = batch.concepts.rows.examples() > 0 ? batch.concepts.rows.select(examples) : Packing(),
          .cache = &cache_};
}

BatchSearch::Candidates BatchSearch::draw(const Tensor& logits) {
  const Tensor on_host = logits.cpu();
  Candidates candidates;
  std::int64_t row = 0;
  for (const std::int64_t index : running_) {
    auto& beam = dynamic_cast<SampledBeam&>(*inputs_[index].beam);
    std::vector<Beam::Candidate>& own = candidates.emplace_back();
    for (std::size_t parent = 0; parent < beam.live().size(); ++parent, ++row) {
      if (!is_forced(inputs_[index]))
        std::ranges::copy(beam.draw(parent, elements<float>(on_host[row])), std::back_inserter(own));
    }
  }
  return candidates;
}

BatchSearch::Candidates BatchSearch::likeliest(const Tensor& logits) const {
  std::int64_t count = 0;
  for (const std::int64_t index : running_)
    count = std::max(count, std::min(inputs_[index].beam->candidates_needed(), logits.size(1)));
  const BestTokens best = best_tokens(logits, count);
  const Indices tokens = to_vector<std::int64_t>(best.tokens);
  const std::vector<float> log_probabilities = to_vector<float>(best.log_probabilities);

  Candidates candidates(running_.size());
  std::vector<Unlikely> unlikely;
  std::int64_t row = 0;
  for (std::size_t i = 0; i < running_.size(); ++i) {
    const Beam& beam = *inputs_[running_[i]].beam;
    // No more than it asks for, or its result would depend on the other inputs.
    const std::int64_t own = std::min(count, beam.candidates_needed());
    for (std::size_t parent = 0; parent < beam.live().size(); ++parent, ++row) {
      if (is_forced(inputs_[running_[i]])) continue;
      for (std::int64_t place = row * count; place < row * count + own; ++place)
        candidates[i].push_back({parent, tokens[place], log_probabilities[place]});
      for (const std::int64_t token : beam.wanted_after(parent)) {
        if (std::ranges::count(std::span(tokens).subspan(row * count, own), token) == 0)
          unlikely.push_back({&candidates[i], row, token, *(candidates[i].end() - own)});
      }
    }
  }
  if (!unlikely.empty()) add_unlikely(unlikely, logits);
  return candidates;
}

void BatchSearch::advance(const Tensor& logits) {
  Candidates candidates = settings_.sampling ? draw(logits) : likeliest(logits);
  Indices from, to, still_running;
  for (std::size_t i = 0; i < running_.size(); ++i) {
    Input& input = inputs_[running_[i]];
    if (is_forced(input)) candidates[i] = {{.token = *forced_token_}};
    for (const Beam::Move& move : input.beam->advance(std::move(candidates[i]))) {
      // A slot that shares no start token lacks the prompt too.
      const std::int64_t first = move.first == 0 ? 0 : input.start + move.first;
      for (std::int64_t position = first; position <= input.position(); ++position) {
        from.push_back(first_row(input, move.from) + position);
        to.push_back(first_row(input, move.to) + position);
      }
    }
    ++input.steps;
    if (input.beam->live().empty()) {
      free_seats_.push_back(input.seat);
    } else {
      still_running.push_back(running_[i]);
    }
  }
  running_ = std::move(still_running);
  if (!from.empty()) cache_.copy_rows(to_tensor(from, device_), to_tensor(to, device_));
}

std::vector<Hypotheses> BatchSearch::results() const {
  std::vector<Hypotheses> all;
  all.reserve(inputs_.size());
  for (const Input& input : inputs_) all.push_back(input.beam->finished());
  return all;
}

}  // namespace kgtrain
