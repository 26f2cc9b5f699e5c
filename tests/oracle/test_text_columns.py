"""Words, against scikit-learn's CountVectorizer and LogisticRegression."""

import pytest
from pytest import approx

import refclf

REASON = "the oracles are in tests/requirements/oracle.txt"
pd, text, linear = (
    pytest.importorskip(name, reason=REASON)
    for name in ("pandas", "sklearn.feature_extraction.text", "sklearn.linear_model")
)


def test_the_spam_filter_has_the_same_words_and_coefficients(published):
    frame = pd.read_csv(published / "SMSSpamCollection", sep="\t", names=["kind", "sms"], quoting=3)
    words = text.CountVectorizer(binary=True, min_df=2, token_pattern=r"\w+")
    peer = linear.LogisticRegression(solver="newton-cg", tol=1e-12)
    peer.fit(words.fit_transform(frame.sms), frame.kind)
    model = refclf.fit(frame, target="kind", text="sms")
    assert model.encoding.term_names == [f"sms:{word}" for word in words.get_feature_names_out()]
    assert list(model.estimator.coef_[0]) == approx(peer.coef_[0], abs=1e-6)
    new = pd.DataFrame({"sms": pd.array(["FREE ringtone, txt zyzzyva", "see you later", None], "string")})
    assert model.predict_proba(new) == approx(
        peer.predict_proba(words.transform(new.sms.fillna(""))), abs=1e-6
    )
