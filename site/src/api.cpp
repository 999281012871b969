#include "files.hpp"
#include "stages.hpp"
#include "text.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

// Reads the API reference from Doxygen's XML.
namespace clausetrace {
namespace {

using pugi::xml_node;

constexpr int max_markup_depth = 64;

/// The HTML element for each of Doxygen's that has one.
const std::map<std::string_view, std::string> html_elements = {
    {"para", "div"},           {"computeroutput", "code"}, {"bold", "strong"},
    {"emphasis", "em"},        {"itemizedlist", "ul"},     {"orderedlist", "ol"},
    {"listitem", "li"},        {"parameterlist", "ul"},    {"parameteritem", "li"},
    {"parametername", "code"}, {"programlisting", "pre"},  {"verbatim", "pre"},
    {"codeline", "div"},       {"xreftitle", "strong"},    {"superscript", "sup"}};

void load(pugi::xml_document& document, const std::string& file) {
  const std::string bytes = read_bytes(file);
  const auto parsed =
      document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata);
  if (!parsed)
    throw input_error({file}, "this is not Doxygen's XML: " + std::string(parsed.description()));
}

std::string plain(xml_node node) {
  std::string text;
  for (const pugi::xpath_node& part : node.select_nodes(".//text()[not(ancestor::ulink)]"))
    text += part.node().value();
  return one_line(text);
}

/// Takes out the spaces that Doxygen puts inside angle brackets.
std::string close_up(std::string_view text, const std::string& open, const std::string& close) {
  return replace_all(replace_all(text, open + " ", open), " " + close, close);
}

bool is_documented(xml_node node) {
  return node.child("briefdescription").child("para") ||
         node.child("detaileddescription").child("para");
}

class api_reader {
public:
  api_reader(const project& setup, model& traced) : setup_(setup), traced_(traced) {}

  std::vector<api_entity> read(const std::string& folder) {
    pugi::xml_document index;
    load(index, folder + "/index.xml");
    for (const xml_node entry : index.child("doxygenindex").children("compound")) {
      if (!contains({"class", "struct", "union", "namespace", "concept", "file"},
                    entry.attribute("kind").value()) ||
          is_hidden(entry.child_value("name")))
        continue;
      load(documents_.emplace_back(), folder + "/" + entry.attribute("refid").value() + ".xml");
      add_compound(documents_.back().child("doxygen").child("compounddef"));
    }
    // Only now is it known which references have a page to lead to.
    for (const auto& [node, entity] : nodes_) describe(node, entities_[entity]);
    return std::move(entities_);
  }

private:
  bool is_hidden(std::string_view name) const {
    for (const std::string_view scope : words(name.substr(0, name.find('<')), ":"))
      if (scope.starts_with('@') || contains(setup_.code.hidden_scopes, scope)) return true;
    return false;
  }

  void add_compound(xml_node compound) {
    const std::string kind = compound.attribute("kind").value();
    const std::string name = compound.child_value("compoundname");
    std::vector<xml_node> members;
    for (const pugi::xpath_node& found : compound.select_nodes("sectiondef/memberdef")) {
      const xml_node member = found.node();
      const std::string_view member_kind = member.attribute("kind").value();
      const bool wanted = kind == "file" ? member_kind == "define" && is_documented(member)
                          : member_kind == "friend"
                              ? member.child("argsstring").text().get()[0] != 0
                              : member.attribute("prot").value() == std::string("public");
      if (wanted) members.push_back(member);
    }
    // Doxygen groups members by kind, but a header has them in the order meant for reading.
    const auto position = [&](xml_node member) {
      const xml_node place = member.child("location");
      const std::string_view file = place.attribute("file").value();
      const bool inherited = file != compound.child("location").attribute("file").value();
      return std::tuple(inherited && kind != "namespace", file, place.attribute("line").as_int(),
                        member.offset_debug());
    };
    std::sort(members.begin(), members.end(),
              [&](xml_node a, xml_node b) { return position(a) < position(b); });
    if (members.empty() && (kind == "file" || kind == "namespace")) return;
    if (compound.attribute("prot").as_string("public") != std::string("public")) return;

    std::string page = "api/" + slug(name);
    if (!taken_.insert(page).second || is_one_of(page, "api/index api/names"))
      page += "_" + digest(compound.attribute("id").value()).substr(8);
    page += ".html";
    const auto colons = name.rfind("::", name.find('<'));
    add(compound,
        add_entity(compound, colons == name.npos ? "" : name.substr(0, colons), name, page, ""));
    std::map<std::string, std::size_t> by_name;
    for (const xml_node member : members) {
      const std::string anchor = "m" + digest(member.attribute("id").value()).substr(8);
      if (!taken_.insert(page + anchor).second) continue;
      const std::string scope = kind == "file" ? "" : name;
      const std::string full = (scope.empty() ? "" : scope + "::") + member.child_value("name");
      if (!by_name.contains(full)) by_name[full] = add_entity(member, scope, full, page, anchor);
      add(member, by_name[full]);
    }
  }

  location place_of(xml_node node, const char* file, const char* line) const {
    const xml_node place = node.child("location");
    return {display_path(setup_.root, place.attribute(file).value()),
            place.attribute(line).as_int(1)};
  }

  std::size_t add_entity(xml_node node, const std::string& scope, const std::string& name,
                         const std::string& page, const std::string& anchor) {
    api_entity& entity = entities_.emplace_back();
    entity.name = close_up(name, "<", ">");
    entity.scope = close_up(scope, "<", ">");
    entity.kind = node.attribute("kind").value();
    entity.page = page;
    entity.anchor = anchor;
    entity.declaration = place_of(node, "file", "line");
    return entities_.size() - 1;
  }

  void add(xml_node node, std::size_t entity) {
    nodes_.emplace_back(node, entity);
    links_.emplace(node.attribute("id").value(), href_of(entities_[entity]));
    traced_.definitions.push_back({place_of(node, "file", "line"),
                                   place_of(node, "bodyfile", "bodystart"),
                                   node.child("location").attribute("bodyend").as_int(0)});
  }

  /// An overload with no comment of its own shares that of the one before it.
  void describe(xml_node node, api_entity& entity) const {
    api_overloads group;
    group.signatures = {close_up(signature(node, entity, group), "&lt;", "&gt;")};
    group.html = trim(html(node.child("briefdescription"), group) +
                      html(node.child("detaileddescription"), group));
    for (const std::string& id : group.clauses)
      if (!contains(entity.clauses, id)) entity.clauses.push_back(id);
    if (entity.summary.empty()) entity.summary = plain(node.child("briefdescription"));
    entity.summary_html = escape_html(entity.summary);
    if (entity.overloads.empty() || !group.html.empty() || !group.clauses.empty())
      entity.overloads.push_back(std::move(group));
    else
      entity.overloads.back().signatures.push_back(group.signatures.front());
  }

  std::string signature(xml_node node, const api_entity& entity, api_overloads& group) const {
    const auto part = [&](xml_node parent, const char* name) {
      return one_line(html(parent.child(name), group));
    };
    std::vector<std::string> parameters, extras;
    for (const xml_node parameter : node.child("templateparamlist").children("param"))
      parameters.push_back(one_line(part(parameter, "type") + " " + part(parameter, "declname") +
                                    (parameter.child("defval") ? " = " : "") +
                                    part(parameter, "defval")));
    std::string text;
    if (node.child("templateparamlist")) text = "template &lt;" + join(parameters, ", ") + "&gt;\n";
    if (entity.anchor.empty()) {
      for (const xml_node base : node.children("basecompoundref"))
        if (base.attribute("refid") && !is_hidden(base.child_value()))
          extras.push_back(link(base, escape_html(base.child_value())));
      return text + entity.kind + " " + escape_html(entity.name) + (extras.empty() ? "" : " : ") +
             join(extras, ", ");
    }

    const std::string name = "<b>" + escape_html(node.child_value("name")) + "</b>";
    if (entity.kind == "typedef") return text + "using " + name + " = " + part(node, "type");
    if (entity.kind == "define") return "#define " + name;
    if (entity.kind == "enum") {
      for (const xml_node value : node.children("enumvalue")) extras.push_back(part(value, "name"));
      return "enum " + name + " { " + join(extras, ", ") + " }";
    }
    for (const char* specifier : {"static", "explicit"})
      if (node.attribute(specifier).as_bool()) text.append(specifier) += ' ';
    return text + one_line(part(node, "type") + " " + name + part(node, "argsstring"));
  }

  std::string link(xml_node reference, const std::string& label) const {
    const auto found = links_.find(reference.attribute("refid").value());
    return found == links_.end() ? label : "<a href=\"" + found->second + "\">" + label + "</a>";
  }

  /// The content of `parent`. A link to `clause:ID` becomes one of the group's clauses.
  std::string html(xml_node parent, api_overloads& group, int depth = 0) const {
    std::string text;
    for (const xml_node node : parent.children()) {
      const std::string_view name = node.name(), url = node.attribute("url").value();
      if (url.starts_with("clause:")) {
        const std::string id(url.substr(url.find(':') + 1));
        if (traced_.find(id) && !contains(group.clauses, id)) group.clauses.push_back(id);
        continue;
      }
      const std::string inner = node.first_child() && depth < max_markup_depth
                                    ? html(node, group, depth + 1)
                                    : escape_html(node.value());
      const auto element = html_elements.find(name);
      if (name == "ref")
        text += link(node, inner);
      else if (name == "sp" || name == "linebreak")
        text += ' ';
      else if (name == "ndash" || name == "mdash")
        text += "–";
      else if (element != html_elements.end() && !trim(inner).empty())
        text += "<" + element->second + ">" + inner + "</" + element->second + ">";
      else
        text += inner;
    }
    return text;
  }

  const project& setup_;
  model& traced_;
  std::deque<pugi::xml_document> documents_;
  std::vector<api_entity> entities_;
  std::vector<std::pair<xml_node, std::size_t>> nodes_; ///< Each with its entity.
  std::map<std::string, std::string> links_;
  std::set<std::string> taken_;
};

} // namespace

void read_api(const project& setup, model& traced) {
  if (setup.code.doxygen_xml.empty()) return;
  std::vector<api_entity> extracted =
      api_reader(setup, traced).read(resolve(setup.root, setup.code.doxygen_xml));
  if (traced.api.empty()) {
    traced.api = std::move(extracted);
    return;
  }
  // The synopses say what a user writes, so the headers only tell where it is declared.
  std::map<std::string_view, const location*> places;
  for (const api_entity& entity : extracted) places.emplace(entity.name, &entity.declaration);
  for (api_entity& entity : traced.api)
    if (const auto found = places.find(entity.name); found != places.end())
      entity.declaration = *found->second;
}

} // namespace clausetrace
