from gridx.models import conversion


def test_a_graph_that_strays_in_the_processors_own_precision_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setattr(conversion, "_traced", lambda model: "graph")
    monkeypatch.setattr(conversion, "has_fast_int8", lambda: False)
    monkeypatch.setattr(conversion, "usable_precisions", lambda prepared: ["bf16", *prepared])
    monkeypatch.setattr(conversion, "_save_and_check", lambda graph, folder, precision, model: precision == "f32")
    assert conversion._convert(None, tmp_path) == []
