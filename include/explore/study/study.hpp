#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "explore/properties/property.hpp"
#include "explore/study/answer.hpp"
#include "explore/study/request.hpp"
#include "explore/study/study_parts.hpp"

namespace explore {

/// A model that a Study can prepare: one in `double` that has no decision rule yet.
template <class Model>
concept Studiable = std::same_as<Model, BlackBoxModel<double>> ||
    (Explainable<Model>&& std::same_as<typename Model::Scalar, double> &&
     !std::same_as<Model, PreparedModel<double>>);

/// The rows of a batch, as they come.
struct RowStream {
  std::function<std::optional<Row>()> next;  ///< Empty at the end. Called from any thread, but one at a time.
  bool may_wait = false;  ///< A row may be long in coming, as from a pipe, so none is asked for early.
};

struct Claim;

namespace detail {
struct StudyAccess;
}

/// What became of a Claim.
struct CheckedClaim : Verification {
  Property property;
  std::string second_name;                         ///< Of the model in `same_as`.
  std::shared_ptr<const detail::Inquiry> inquiry;  ///< Not for users.
};

/// A prepared model with its data, both checked once. It takes a Request and returns findings. Copies are
/// cheap, and any number of threads may use one at a time. Bad input throws Error.
class Study {
 public:
  /// `background` is the reference data, which also gives the ranges that the model and the schema do not.
  template <Studiable Model>
  explicit Study(const Model& model, const Table& background = {}, StudyOptions options = {})
      : Study(model, with_background(Data(model, std::move(options)), background)) {}

  /// `data` was made for this model.
  template <Studiable Model>
  Study(Model model, Data data) {
    detail::DataAccess::settle_kinds(data);
    std::vector<std::string> classes(model.classes());
    PreparedModel<double> ready = detail::prepare_for(std::move(model), data);
    parts_ =
        std::make_shared<const detail::StudyParts>(std::move(data), std::move(ready), std::move(classes));
  }

  [[nodiscard]] const PreparedModel<double>& model() const { return parts_->model; }
  [[nodiscard]] const Data& data() const { return parts_->data; }

  /// If the request is cancelled, the findings hold what was proven until then.
  [[nodiscard]] Answer answer(const Request& request, const Row& row) const;
  /// For a value for each feature, in the model's order.
  [[nodiscard]] Answer answer_for(const Request& request, const std::vector<Value>& instance) const {
    return answer(request, data().row(instance));
  }
  /// As for_each_answer, for a table in memory.
  [[nodiscard]] std::vector<Answer> answers(const Request& request, const Table& table) const;

  /// Delivers the answers in order as they finish, from any thread but one at a time. It checks the request
  /// before it reads a row. A bad row's Error comes after the answers before it, for any number of threads.
  /// If the request is cancelled, the rows that had finished are delivered, and no others.
  void for_each_answer(const Request& request, const RowStream& rows,
                       const std::function<void(Answer)>& deliver) const;

  /// The fidelity and robustness of EXPLORE, LIME and the ROLEX-style baseline over these rows. Only a stated
  /// time limit applies: each method has it for each row, and counts the rows that it finishes. `on_start` is
  /// told of each method as it begins. If the request is cancelled, unfinished ones are left out.
  [[nodiscard]] std::vector<MethodEvaluation> evaluate(
      const Request& request, const std::vector<Row>& rows,
      const std::function<void(const std::string&)>& on_start = {}) const;

  /// Proves a claim about the whole model, or finds a witness against it. Of the request it reads `within`
  /// and `levels`, which narrow the domain; `of_class`, `integer` and `one_hot`; and the effort.
  [[nodiscard]] CheckedClaim verify(const Claim& claim, const Request& request = {}) const;
  /// For Claim::same_as: a study of another model, with this one's decision rule and names and no background.
  [[nodiscard]] Study with_model(const AnyModel<double>& other, std::string name = "the second model") const;

 private:
  friend struct detail::StudyAccess;

  [[nodiscard]] static Data with_background(Data data, const Table& background);

  std::shared_ptr<const detail::StudyParts> parts_;
};

/// A Property in the user's terms. Give just one member.
struct Claim {
  std::vector<std::string> ignores{};
  std::string increasing{};
  std::string decreasing{};
  std::optional<Study> same_as{};
  std::string always{};
};

namespace detail {
struct StudyAccess {
  [[nodiscard]] static const std::shared_ptr<const StudyParts>& parts(const Study& study) {
    return study.parts_;
  }
};
}  // namespace detail

}  // namespace explore

#ifndef EXPLORE_COMPILED
#include "explore/study/study.ipp"
#endif
