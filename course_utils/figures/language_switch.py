"""Set a notebook's language, and display the buttons that switch it."""

lazy import ipywidgets as widgets
lazy from IPython.display import display

from course_utils._utils.templating import render_template
from course_utils.figures.capture import captured_factories
from course_utils.language import LANGUAGES, format_message, set_language, translate
lazy from course_utils.figures.controls import close_widget_tree
lazy from course_utils.figures.output import displayed_scenes
lazy from course_utils.figures.reruns import register_rerun_callback
lazy from course_utils.figures.syntax_hints import install_syntax_hints


def use_language(choice: str) -> None:
    """Set the language of labels and messages.

    Parameters
    ----------
    choice : {"sr", "he", "both"}
        Serbian, Hebrew or both. "both" also displays buttons that hide either language.

    Raises
    ------
    ValueError
        If `choice` has any other value.

    Examples
    --------
    >>> from course_utils.language import get_current_languages
    >>> use_language("sr")
    >>> get_current_languages()
    ('sr',)
    """
    set_language(choice)
    install_syntax_hints()  # every notebook calls `use_language` in its first cell
    if choice == "both" and captured_factories.get() is None:
        _show_language_switch()


def _show_language_switch() -> None:
    code_by_name = {translate("interface.language_name", code): code for code in LANGUAGES}
    buttons = widgets.ToggleButtons(options={" + ".join(code_by_name): "both", **code_by_name})
    language_filter = widgets.HTML(layout={"display": "none"})

    def switch_language(choice: str) -> None:
        set_language(choice)
        html = render_template("figures/templates/language_filter.html", language=choice)
        language_filter.value = str(html)
        for scene_display in displayed_scenes:
            scene_display.redraw()

    buttons.observe(lambda change: switch_language(change.new), "value")
    box = widgets.VBox([buttons, language_filter])
    register_rerun_callback(lambda: close_widget_tree(box))
    mime_bundle = box._repr_mimebundle_()
    display({**mime_bundle, "text/plain": format_message("interface.switch_hint")}, raw=True)
