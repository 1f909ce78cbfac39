from course_utils.publish.html import render_cells

IMAGE_OUTPUT = {"output_type": "display_data", "data": {"image/png": "AAAA", "text/plain": 'a "b"'}}


def create_markdown_cell(source):
    return {"cell_type": "markdown", "source": source}


def create_code_cell(*outputs):
    return {"cell_type": "code", "source": "", "outputs": outputs}


def test_display_formula_becomes_mathml_block():
    html = render_cells([create_markdown_cell("$$p$$")])
    assert '<div class="math block">\n<math display="block">' in html


def test_render_formula_replaces_mathml():
    html = render_cells([create_markdown_cell("$p$")], render_formula=lambda latex, _: f"[{latex}]")
    assert html.strip() == "<p>[p]</p>"


def test_image_is_embedded_with_escaped_alt_text():
    html = render_cells([create_code_cell(IMAGE_OUTPUT)])
    assert '<img src="data:image/png;base64,AAAA" alt="a &#34;b&#34;">' in html


def test_create_image_url_receives_data_and_indices():
    cells = [create_markdown_cell(""), create_code_cell(IMAGE_OUTPUT)]
    assert 'src="AAAA-1-0"' in render_cells(cells, create_image_url="{}-{}-{}".format)


def test_stream_output_is_joined_and_escaped():
    output = {"output_type": "stream", "text": ["a\n", "<b>"]}
    assert "<pre>a\n&lt;b&gt;</pre>" in render_cells([create_code_cell(output)])


def test_keep_notebook_links_preserves_href():
    html = render_cells([create_markdown_cell("[next](02.ipynb)")], keep_notebook_links=True)
    assert '<a href="02.ipynb">next</a>' in html
