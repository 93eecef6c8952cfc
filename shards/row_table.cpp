#include "shards/row_table.h"

#include <algorithm>
#include <utility>

#include "kernels/optim/table_rows.h"

namespace kgtrain {
namespace {

struct Distinct {
  std::vector<std::int64_t> values;     // Ascending.
  std::vector<std::int64_t> positions;  // Of each original among them.
};

Distinct distinct(const std::vector<std::int64_t>& ids) {
  std::vector<std::pair<std::int64_t, std::size_t>> sorted(ids.size());
  for (std::size_t index = 0; index < ids.size(); ++index) sorted[index] = {ids[index], index};
  std::ranges::sort(sorted, {}, &std::pair<std::int64_t, std::size_t>::first);
  Distinct result{.positions = std::vector<std::int64_t>(ids.size())};
  for (const auto& [id, index] : sorted) {
    if (result.values.empty() || result.values.back() != id) result.values.push_back(id);
    result.positions[index] = std::ssize(result.values) - 1;
  }
  return result;
}

}  // namespace

LogicalTensor logical_rows(const std::string& name, const Tensor& rows, std::int64_t first_row,
                           std::int64_t total_rows) {
  LogicalTensor logical{.name = name, .shape = rows.sizes().vec(), .type = rows.scalar_type()};
  logical.shape.front() = total_rows;
  if (rows.numel() > 0)
    logical.pieces.push_back({first_row * (rows.numel() / rows.size(0)), rows.view({-1})});
  return logical;
}

LogicalTensor logical_replica(const std::string& name, const Tensor& whole, const Group& group) {
  LogicalTensor logical = logical_rows(name, whole, 0, whole.size(0));
  logical.replica = group.rank() != 0;
  return logical;
}

RowTable::RowTable(Group& group, Tensor own_rows)
    : group_(group), own_rows_(std::move(own_rows)), starts_{0} {
  for (const std::int64_t rows : group.all_gather(own_rows_.size(0)))
    starts_.push_back(starts_.back() + rows);
}

RowTable::Route RowTable::route(const std::vector<std::int64_t>& ids) const {
  Distinct wanted = distinct(ids);
  TORCH_CHECK(ids.empty() || (wanted.values.front() >= 0 && wanted.values.back() < total_rows()),
              "an id is outside the table");
  Route route{.positions = std::move(wanted.positions)};
  for (int owner = 0; owner < group_.size(); ++owner) {
    route.asked.push_back(std::ranges::lower_bound(wanted.values, starts_[owner + 1]) -
                          std::ranges::lower_bound(wanted.values, starts_[owner]));
  }
  route.served = group_.exchange_counts(route.asked);
  route.served_rows =
      to_vector<std::int64_t>(group_.exchange_rows(to_tensor(wanted.values), route.asked, route.served));
  for (std::int64_t& row : route.served_rows) row -= first_row();
  return route;
}

Tensor RowTable::fetch(const Route& route) const {
  const Tensor rows = own_rows_.index_select(0, to_tensor(route.served_rows, own_rows_.device()));
  return group_.exchange_rows(rows, route.served, route.asked);
}

RowTable::RowSums RowTable::sum_at_owners(std::span<const Route> routes, at::TensorList values) const {
  std::vector<std::int64_t> served;
  for (const Route& route : routes)
    served.insert(served.end(), route.served_rows.begin(), route.served_rows.end());
  const Distinct rows = distinct(served);
  const Tensor sums = values.front().new_zeros({std::ssize(rows.values), values.front().size(1)});
  const Tensor positions = to_tensor(rows.positions, sums.device());
  std::int64_t first = 0;
  for (std::size_t i = 0; i < routes.size(); ++i) {
    const Tensor arrived = group_.exchange_rows(values[i], routes[i].asked, routes[i].served);
    add_to_rows(sums, positions.narrow(0, first, arrived.size(0)), arrived);
    first += arrived.size(0);
  }
  return {to_tensor(rows.values, sums.device()), sums};
}

Tensor RowTable::look_up(const std::vector<std::int64_t>& ids) const {
  std::vector<std::int64_t> present;
  std::ranges::copy_if(ids, std::back_inserter(present), [](std::int64_t id) { return id >= 0; });
  const Route path = route(present);
  const Tensor rows = concatenate({zero_tensor({1, own_rows_.size(1)}, own_rows_.options()), fetch(path)});
  std::vector<std::int64_t> positions;
  positions.reserve(ids.size());
  auto next = path.positions.begin();
  for (const std::int64_t id : ids) positions.push_back(id < 0 ? 0 : 1 + *next++);
  return rows.index_select(0, to_tensor(positions, rows.device()));
}

}  // namespace kgtrain
