#include "kg_partition/embedding/transe.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <unordered_map>

#include "cluster/activity.h"
#include "kernels/embedding/translation.h"
#include "kernels/optim/adamw.h"
#include "kernels/optim/table_rows.h"
#include "kg_partition/embedding/transe_pieces.h"
#include "shards/exact_sums.h"

namespace kgtrain {
namespace {

constexpr std::int64_t kRowsImportedAtOnce = 8192;

Tensor keys_of_names(const std::vector<std::string>& names) {
  std::vector<std::int64_t> keys;
  keys.reserve(names.size());
  for (const std::string& name : names)
    keys.push_back(static_cast<std::int64_t>(RandomKey(0).with(name).bits(0)));
  return to_tensor(keys);
}

std::vector<std::string> own_names(const TranseData& data) {
  std::vector<std::string> names;
  for (const NodeId node : data.entities().own_nodes()) names.push_back(data.graph().name(node));
  return names;
}

void fill_uniform(const Tensor& table, const Tensor& row_keys, RandomKey key, double bound) {
  const Tensor host = table.is_cpu() ? table : empty_tensor(table.sizes(), at::kFloat);
  const std::int64_t width = table.size(1);
  float* next = elements<float>(host).data();
  for (const std::int64_t row_key : elements<std::int64_t>(row_keys)) {
    const RandomKey row = key.with(row_key);
    for (std::int64_t column = 0; column < width; ++column) *next++ = (2 * row.uniform(column) - 1) * bound;
  }
  table.copy_(host);
}

// Copies the stored rows whose keys are among `keys`, and returns their number.
std::int64_t import_matching(const TensorFileReader& file, const std::string& name,
                             const std::string& keys_name, const Tensor& table, const Tensor& keys) {
  std::unordered_map<std::int64_t, std::int64_t> rows;
  for (const std::int64_t key : elements<std::int64_t>(keys)) rows.try_emplace(key, std::ssize(rows));
  const auto stored = to_vector<std::int64_t>(file.read(keys_name));
  std::int64_t imported = 0;
  for (std::int64_t first = 0; first < std::ssize(stored); first += kRowsImportedAtOnce) {
    const std::int64_t end = std::min(first + kRowsImportedAtOnce, std::ssize(stored));
    std::vector<std::int64_t> from, to;
    for (std::int64_t row = first; row < end; ++row) {
      if (const auto found = rows.find(stored[row]); found != rows.end()) {
        from.push_back(row - first);
        to.push_back(found->second);
      }
    }
    if (from.empty()) continue;
    const Tensor values = file.read_rows(name, first, end).index_select(0, to_tensor(from));
    table.index_copy_(0, to_tensor(to, table.device()), values.to(table.device()));
    imported += std::ssize(from);
  }
  return imported;
}

// A rank's positives, padded to its longest group.
struct PaddedBatch {
  std::int64_t positives = 0;
  std::int64_t length = 1;
  std::vector<std::int64_t> entity_rows;  // All the kept ones, then the replaced ones, then the negatives.
  std::vector<std::int64_t> relations;
  std::vector<float> signs;
  std::vector<std::uint8_t> counted;
};

PaddedBatch pad(const std::vector<SampledGroup>& groups, const EntityRows& entities) {
  PaddedBatch batch;
  for (const SampledGroup& group : groups) batch.length = std::max(batch.length, std::ssize(group.positives));
  std::vector<std::int64_t> replaced, negatives;
  for (const SampledGroup& group : groups) {
    batch.positives += std::ssize(group.positives);
    for (const Fact& fact : group.positives) {
      batch.entity_rows.push_back(entities.row(fact.head));
      replaced.push_back(entities.row(fact.tail));
      batch.relations.push_back(fact.relation);
      batch.signs.push_back(group.replaces_tail ? 1 : -1);
    }
    for (const NodeId node : group.negatives) negatives.push_back(entities.row(node));
    const std::size_t padded = batch.signs.size() + batch.length - group.positives.size();
    batch.entity_rows.resize(padded, negatives.back());  // Pads with a row that is fetched anyway.
    replaced.resize(padded, negatives.back());
    batch.relations.resize(padded);
    batch.signs.resize(padded);
    batch.counted.insert(batch.counted.end(), group.counted.begin(), group.counted.end());
    batch.counted.resize(padded * group.negatives.size());
  }
  batch.entity_rows.insert(batch.entity_rows.end(), replaced.begin(), replaced.end());
  batch.entity_rows.insert(batch.entity_rows.end(), negatives.begin(), negatives.end());
  return batch;
}

TranslationBatch to_device(const PaddedBatch& batch, const RowTable::Route& route, at::Device device) {
  const std::int64_t positives = std::ssize(batch.signs);
  const std::int64_t groups = positives / batch.length;
  const Tensors rows = to_tensor(route.positions, device).tensor_split({positives, 2 * positives});
  return {.kept = rows[0].view({groups, -1}),
          .replaced = rows[1].view({groups, -1}),
          .relations = to_tensor(batch.relations, device).view({groups, -1}),
          .negatives = rows[2].view({groups, -1}),
          .signs = to_tensor(batch.signs, device).view({groups, -1}),
          .counted = to_tensor(batch.counted, device).view({groups, batch.length, -1})};
}

Tensor squares_of(const Tensor& gradient) { return sum_of_squares(gradient.view({-1})).to(at::kFloat); }

// The bound of the uniform distribution that a table of `rows` starts from.
double initial_bound(const TranseSettings& settings, std::int64_t rows) {
  const auto width = static_cast<double>(settings.dimensions);
  // A random triple then starts at a distance near the margin.
  if (!settings.normalize)
    return (settings.rule.margin + 2) / (settings.rule.norm == Norm::kL1 ? width : std::sqrt(width));
  // Only a row's direction counts, so its length scales the learning rate. Adagrad's rows start near unit
  // length, which makes its rate the angle of a row's first step. SGD's start as OpenKE's do.
  return std::sqrt(settings.adagrad ? 3 / width : 6 / (static_cast<double>(rows) + width));
}

}  // namespace

Transe::Transe(const TranseData& data, const TranseSettings& settings, RandomKey key, at::Device device)
    : data_(data),
      settings_(settings),
      key_(key),
      sampler_(data, settings),
      entities_(data.graph().group(),
                zero_tensor({std::ssize(data.entities().own_nodes()), settings.dimensions},
                            at::TensorOptions(device).dtype(at::kFloat))),
      relations_(entities_.own_rows().new_zeros({std::ssize(data.graph().relations()), settings.dimensions})),
      entity_squares_(relations_.new_zeros({entities_.own_rows().size(0)})),
      relation_squares_(relations_.new_zeros({relations_.size(0)})),
      entity_keys_(keys_of_names(own_names(data))),
      relation_keys_(keys_of_names(data.graph().relations())) {}

Tensor Transe::normalised(const Tensor& rows) const { return settings_.normalize ? unit_rows(rows) : rows; }

void Transe::initialise() {
  fill_uniform(entities_.own_rows(), entity_keys_, key_.with("entities"),
               initial_bound(settings_, entities_.total_rows()));
  fill_uniform(relations_, relation_keys_, key_.with("relations"),
               initial_bound(settings_, relations_.size(0)));
  entity_squares_.zero_();
  relation_squares_.zero_();
}

std::int64_t Transe::import_rows(const std::filesystem::path& checkpoint) {
  const TensorFileReader file(checkpoint);
  if (!file.contains("model/entity_keys")) {
    throw InputError(
        {{checkpoint}, "this is not a TransE checkpoint", "set `init_from` to a transe stage's folder"});
  }
  if (const std::int64_t stored = file.shape("model/entities").at(1); stored != settings_.dimensions) {
    throw InputError({{checkpoint},
                      fmt::format("its vectors have {} dimensions, not {}", stored, settings_.dimensions),
                      fmt::format("set `dimensions: {}`", stored)});
  }
  import_matching(file, "model/relations", "model/relation_keys", relations_, relation_keys_);
  return data_.graph().group().sum(
      import_matching(file, "model/entities", "model/entity_keys", entities_.own_rows(), entity_keys_));
}

std::vector<SampledGroup> Transe::batch(std::int64_t number) const {
  const Activity activity("sampling", Activity::Kind::kData);
  return sampler_.sample(key_.with("batches").with(number));
}

std::vector<std::vector<SampledGroup>> Transe::micro_batches(std::int64_t number) const {
  if (settings_.pieces > 0) return deal_pieces(data_.graph().group(), batch(number), settings_.pieces);
  std::vector<std::vector<SampledGroup>> whole;
  whole.push_back(batch(number));
  return whole;
}

Transe::Gradients Transe::gradients(std::int64_t number) const {
  Group& group = data_.graph().group();
  Gradients total;
  std::vector<RowTable::Route> routes;
  Tensors of_entities;
  Tensors of_relations;  // Each is flat, and ends with its loss.
  for (const std::vector<SampledGroup>& groups : micro_batches(number)) {
    const PaddedBatch padded = pad(groups, data_.entities());
    total.own_positives += padded.positives;
    const RowTable::Route& route = routes.emplace_back(entities_.route(padded.entity_rows));
    const Tensor rows = entities_.fetch(route);
    TranslationGradients own;
    if (groups.empty()) {
      own = {rows.new_zeros({}), rows, rows.new_zeros(relations_.sizes())};
    } else {
      own = translation_gradients(normalised(rows), normalised(relations_),
                                  to_device(padded, route, rows.device()), settings_.rule);
      if (settings_.normalize) {
        unit_rows_backward(own.entities, rows);
        unit_rows_backward(own.relations, relations_);
      }
    }
    of_entities.push_back(own.entities);
    of_relations.push_back(concatenate({own.relations.view({-1}), own.loss.view({1})}));
  }
  total.entities = entities_.sum_at_owners(routes, of_entities);

  Tensor sums;
  if (settings_.pieces > 0) {
    sums = relations_.new_zeros({relations_.numel() + 1});
    for (const Tensor& term : of_relations) add_in_rank_order(group, sums, term);
    total.entity_squares = exact_sum_of_squares(group, total.entities.sums).to(at::kFloat);
  } else {
    sums = concatenate({of_relations.front(), squares_of(total.entities.sums).view({1})});
    group.all_sum(sums);
    total.entity_squares = sums[-1];
  }
  total.relations = sums.narrow(0, 0, relations_.numel()).view_as(relations_);
  total.loss = sums[relations_.numel()];
  return total;
}

Transe::Step Transe::step(std::int64_t number, double learning_rate) {
  const Activity computing("TransE", Activity::Kind::kCompute);
  const auto [entity, relation_gradient, loss, entity_squares, own_positives] = gradients(number);
  const double to_mean = 1.0 / static_cast<double>(settings_.batch_size);
  Step result{loss * to_mean, (entity_squares + squares_of(relation_gradient)).sqrt() * to_mean,
              static_cast<double>(own_positives * data_.graph().group().size()) * to_mean};

  const Activity updating("optimizer", Activity::Kind::kOptimizer);
  const Tensor scale = (result.loss + result.grad_norm).isfinite() * to_mean;
  const auto if_adagrad = [&](const Tensor& squares) { return settings_.adagrad ? squares : Tensor(); };
  update_rows({entities_.own_rows(), if_adagrad(entity_squares_), entity.rows, entity.sums}, scale,
              learning_rate);
  update_rows({relations_, if_adagrad(relation_squares_),
               at::arange(relations_.size(0), entity.rows.options()), relation_gradient},
              scale, learning_rate);
  return result;
}

std::int64_t Transe::traffic(std::int64_t number) const {
  Group& group = data_.graph().group();
  std::int64_t own = 0;
  for (const std::vector<SampledGroup>& groups : micro_batches(number)) {
    const std::vector<std::int64_t> asked = entities_.route(pad(groups, data_.entities()).entity_rows).asked;
    own += std::reduce(asked.begin(), asked.end()) - asked[group.rank()];
  }
  const std::int64_t rows = group.sum(own);
  return 2 * rows * settings_.dimensions * relations_.element_size();
}

std::vector<LogicalTensor> Transe::state() const {
  const Group& group = data_.graph().group();
  const auto sharded = [&](const char* name, const Tensor& rows) {
    return logical_rows(name, rows, entities_.first_row(), entities_.total_rows());
  };
  return {sharded("model/entities", entities_.own_rows()),
          sharded("model/entity_keys", entity_keys_),
          logical_replica("model/relations", relations_, group),
          logical_replica("model/relation_keys", relation_keys_, group),
          sharded("optimizer/entities/squares", entity_squares_),
          logical_replica("optimizer/relations/squares", relation_squares_, group)};
}

}  // namespace kgtrain
