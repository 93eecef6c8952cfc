#include "models/bart/concept_batch.h"

namespace kgtrain {
namespace {

using Ids = std::vector<std::int64_t>;

void add_token_maps(std::span<const Example> examples, at::Device device, ConceptBatch& batch) {
  std::vector<RowSpan> spans;
  Ids token_concepts;
  std::vector<float> taps;
  for (const Example& example : examples) {
    const std::int64_t start = std::ssize(token_concepts);
    token_concepts.resize(start + example.source.size());
    taps.resize(2 * token_concepts.size());
    for (const ConceptMention& mention : example.concepts) {
      const auto [begin, length] =
          spans.emplace_back(RowSpan{start + mention.tokens.begin, mention.tokens.length});
      for (std::int64_t i = 0; i < length; ++i) {
        token_concepts[begin + i] = std::ssize(spans) - 1;
        taps[2 * (begin + i)] = i == 0 || i + 1 < length ? 1 : 0;
        taps[2 * (begin + i) + 1] = i > 0 ? 1 : 0;
      }
    }
  }
  batch.token_concepts = to_tensor(token_concepts, device);
  batch.token_taps = to_tensor(taps, device).view({std::ssize(token_concepts), 2});

  std::int64_t windows = 1;
  for (const RowSpan& span : spans) windows = std::max(windows, span.length - 1);
  Ids firsts;
  Ids seconds;
  std::vector<float> has_second;
  for (const auto& [begin, length] : spans) {
    has_second.push_back(length > 1 ? 1 : 0);
    for (std::int64_t window = 0; window < windows; ++window) {
      seconds.push_back(begin + std::min(window + 1, length - 1));
      firsts.push_back(std::max(begin, seconds.back() - 1));
    }
  }
  batch.window_firsts = to_tensor(firsts, device).view({std::ssize(spans), windows});
  batch.window_seconds = to_tensor(seconds, device).view({std::ssize(spans), windows});
  batch.has_second = to_tensor(has_second, device).view({std::ssize(spans), 1, 1});
}

}  // namespace

ConceptBatch make_concept_batch(std::span<const Example> examples, const VectorLookup& lookup,
                                const std::vector<RandomKey>& keys, at::Device device) {
  Ids entities;
  Ids slot_entities;
  Ids slot_relations;
  Ids concept_counts;
  Ids slot_counts;
  std::vector<RowSpan> same_set;
  std::vector<RowSpan> own_slots;
  std::vector<RowSpan> slot_owners;
  for (const Example& example : examples) {
    const RowSpan set{std::ssize(entities), std::ssize(example.concepts)};
    const std::int64_t first_slot = std::ssize(slot_entities);
    for (const ConceptMention& mention : example.concepts) {
      entities.push_back(mention.entity);
      same_set.push_back(set);
      if (!example.with_neighbours) continue;
      own_slots.push_back({std::ssize(slot_entities), 1 + std::ssize(mention.neighbours)});
      slot_entities.push_back(mention.entity);
      slot_relations.push_back(kNoVector);
      for (const Neighbour& neighbour : mention.neighbours) {
        slot_entities.push_back(neighbour.entity);
        slot_relations.push_back(neighbour.relation);
      }
      slot_owners.resize(slot_entities.size(), {std::ssize(entities) - 1, 1});
    }
    concept_counts.push_back(set.length);
    slot_counts.push_back(std::ssize(slot_entities) - first_slot);
  }

  const std::int64_t concepts = std::ssize(entities);
  entities.insert(entities.end(), slot_entities.begin(), slot_entities.end());
  const Tensor vectors = lookup.entities(entities);
  const Packing sets(same_set, device);
  ConceptBatch batch{.rows = Packing::dense(concept_counts, device, keys),
                     .vectors = vectors.slice(0, 0, concepts),
                     .same_set = {sets, sets},
                     .slot_rows = Packing::dense(slot_counts, device, keys),
                     .slot_entities = vectors.slice(0, concepts),
                     .slot_relations = lookup.relations(slot_relations),
                     .own_slots = {{own_slots, device}, {slot_owners, device}}};
  add_token_maps(examples, device, batch);
  return batch;
}

}  // namespace kgtrain
