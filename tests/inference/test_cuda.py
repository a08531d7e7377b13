"""What can be known of CUDA without a GPU, and one comparison that needs one."""

import numpy as np
import onnx
import pytest

from paraphrase import Detector
from paraphrase.errors import SetupError
from paraphrase.graders import open_model
from paraphrase.graders.sentences import grade_pairs
from paraphrase.inference.bundle import Bundle, released_folder
from paraphrase.inference.context_encoder import FLOAT_GRAPH, INTEGER_GRAPH
from paraphrase.inference.encodings import Encodings
from paraphrase.inference.models import Models
from paraphrase.inference.runtime import Runtime, cuda_runtime
from paraphrase.text.reading import read_sentence

# Operators with a CUDA kernel at these opsets, from docs/OperatorKernels.md of microsoft/onnxruntime
# at commit 008eeb96a1e2e8d5c23519a81a837f52b54d384b. Any other runs on the CPU, with a copy each way.
# Element types are not recorded. Left out: retired operators, MatMulInteger (no kernel for the uint8
# activations that quantising gives), and those of com.microsoft that an encoder has no use for.
OPSETS = {"": 17, "com.microsoft": 1}
KERNELS = {
    "": """
        Abs Add And ArgMax ArgMin AveragePool BatchNormalization Cast Ceil Clip Compress Concat
        ConcatFromSequence ConstantOfShape Conv ConvTranspose Cos CumSum DepthToSpace DequantizeLinear Div
        Dropout Einsum Elu Equal Erf Exp Expand EyeLike Flatten Floor GRU Gather GatherElements GatherND Gemm
        GlobalAveragePool GlobalMaxPool Greater GreaterOrEqual GridSample HardSigmoid Identity If
        InstanceNormalization IsInf IsNaN LRN LSTM LayerNormalization LeakyRelu Less LessOrEqual Log
        LogSoftmax Loop MatMul Max MaxPool Min Mod Mul Neg NonZero Not OneHot Or PRelu Pad Pow QuantizeLinear
        RNN RandomNormal RandomNormalLike RandomUniform RandomUniformLike Range Reciprocal ReduceL1 ReduceL2
        ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum ReduceSumSquare Relu
        Reshape Resize ReverseSequence RoiAlign Round Scan ScatterElements ScatterND Selu SequenceAt
        SequenceConstruct SequenceEmpty SequenceErase SequenceInsert SequenceLength Shape Shrink Sigmoid Sign
        Sin Size Slice Softmax Softplus Softsign SpaceToDepth Split Sqrt Squeeze Sub Sum Tanh ThresholdedRelu
        Tile TopK Transpose Trilu Unsqueeze Where Xor
    """,
    "com.microsoft": """
        Attention BiasGelu BiasSoftmax EmbedLayerNormalization FastGelu FusedMatMul Gelu MultiHeadAttention
        QuickGelu SkipLayerNormalization
    """,
}

TEXTS = [
    ("Hello", "Hi"),
    ("Stop", "Please stop the car at the next corner."),
    ("The senate passed the farm bill on Tuesday.", "On Tuesday senators approved the bill on farming."),
    ("The dog chased the cat.", "The cat chased the dog."),
    ("这家公司发布了一款新的智能手机。", "该公司推出了新款手机。"),
    ("Сборная выиграла финальный матч по пенальти.", "Команда победила в финале."),
    ("Heavy snow closed the road.", "Дорогу закрыли из-за сильного снегопада."),
    (
        "After a week of heavy rain the river rose above its banks, flooded the lower town and forced "
        "hundreds of families to spend the night in the school on the hill.",
        "Many families slept in a school after the swollen river flooded part of the town.",
    ),
]
PAIRS = [(read_sentence(a).sentence, read_sentence(b).sentence) for a, b in TEXTS]
each_model = pytest.mark.parametrize("model", ["wurae", "hybrid"])


def nodes_of(graph):
    for node in graph.node:
        yield node
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from nodes_of(attribute.g)


def without_kernel(model):
    assert {each.domain: each.version for each in model.opset_import}.items() <= OPSETS.items()
    used = {(node.domain, node.op_type) for node in nodes_of(model.graph)}
    # Constants become initializers when a graph is loaded.
    return {name for domain, name in used if name not in KERNELS[domain].split()} - {"Constant"}


def released_graphs():
    return {path.stem: onnx.load(path, load_external_data=False) for path in released_folder().glob("*.onnx")}


def grade(models, pairs, model):
    return grade_pairs(Encodings(models, None, [], ()), pairs, open_model(model, models).sentences)


@pytest.fixture(scope="module")
def batched():
    """CUDA's way of working, on the CPU."""
    return Models(Bundle(), Runtime(batched=True))


@pytest.fixture
def no_gpu():
    try:
        cuda_runtime()
    except SetupError:
        return
    pytest.skip("this machine has a GPU")


@pytest.fixture(scope="module")
def on_gpu():
    bundle = Bundle()
    try:
        runtime = cuda_runtime()
    except SetupError as error:
        pytest.skip(f"needs an NVIDIA GPU: {error}")
    models = Models(bundle, runtime)
    try:
        models.graph("wurae")
    except SetupError as error:
        if "could not load CUDA" not in str(error):
            raise
        pytest.skip(f"needs the `cuda` extra: {error}")
    return models


def test_every_operator_that_cuda_would_run_has_a_kernel():
    graphs = released_graphs()
    assert graphs.keys() >= {"parser", "wurae", "sentence", "sentence_hybrid", FLOAT_GRAPH}
    missing = {name: without_kernel(graph) for name, graph in graphs.items() if name != INTEGER_GRAPH}
    assert {name: operators for name, operators in missing.items() if operators} == {}


def test_the_integer_encoder_is_for_the_cpu_only():
    assert without_kernel(released_graphs()[INTEGER_GRAPH]) == {"DynamicQuantizeMatMul"}


def test_an_operator_without_a_kernel_is_found_inside_a_loop():
    model = released_graphs()["wurae"]
    loop = next(node for node in model.graph.node if node.op_type == "Loop")
    onnx.helper.get_node_attr_value(loop, "body").node[0].op_type = "Hardmax"
    assert without_kernel(model) == {"Hardmax"}


@pytest.mark.usefixtures("no_gpu")
def test_cuda_without_a_gpu_is_refused_in_one_line():
    with pytest.raises(SetupError, match=r"CUDA does not work: .*(NVIDIA driver|no CUDA provider)") as caught:
        Detector(device="cuda")
    assert len(str(caught.value).splitlines()) == 1


@pytest.mark.usefixtures("no_gpu")
def test_auto_without_a_gpu_quietly_takes_the_cpu(capfd):
    with Detector(device="auto") as detector:
        assert detector.info()["device"] == "cpu"
    assert capfd.readouterr().out == ""


@each_model
def test_padding_changes_no_grade(batched, model):
    alone = np.concatenate([grade(batched, [pair], model) for pair in PAIRS])
    assert np.ptp(alone, axis=0).max() > 0.1, "grades that are all alike would hide a leak"
    np.testing.assert_allclose(grade(batched, PAIRS, model), alone, rtol=0, atol=1e-4, equal_nan=False)


def test_batches_agree_with_the_default_path(batched):
    """For `hybrid` they differ by design: the default path's encoder has 8-bit activations."""
    expected = grade(Models(batched.bundle, Runtime()), PAIRS, "wurae")
    np.testing.assert_allclose(grade(batched, PAIRS, "wurae"), expected, rtol=0, atol=1e-4, equal_nan=False)


@each_model
def test_the_gpu_agrees_with_the_cpu(on_gpu, batched, model):
    expected = grade(batched, PAIRS, model)
    together = grade(on_gpu, PAIRS, model)
    alone = np.concatenate([grade(on_gpu, [pair], model) for pair in PAIRS])
    # Sums run in another order there, which can tip the rounding of a stored vector.
    np.testing.assert_allclose([together, alone], [expected, expected], rtol=0, atol=1e-3, equal_nan=False)
