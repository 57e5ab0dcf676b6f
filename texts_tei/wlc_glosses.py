"""Everyday meanings of common words, by augmented Strong's number; a model wrote them.

The lexicon gives the sense that it takes for the original one: "fall out" for the verb "be".
"""

_GLOSSES = """
    853 (object marker); 5921a on; 413 to; 3605 all; 559 say; 1961 be; 430 God; 935 come;
    1697 word; 4480a from; 369 there is not; 310a after; 3820a heart; 3824 heart; 4325 water;
    5975 stand; 8478 under; 6680 command; 5750 again; 6944 holiness; 4672 find; 5769 eternity;
    7969 three; 8269 official; 996 between; 4725 place; 2896a good; 5046 tell; 5439 around;
    4994 please; 1288 bless; 3627 vessel; 5030 prophet; 3966 very; 2320 month; 341 enemy;
    6629 flock; 4616 for the sake of; 4294 staff, tribe; 7626 staff, tribe; 520a cubit;
    2617a kindness; 7965 peace; 2398 sin; 2233 seed; 8451 law; 639 nose, anger; 5337 rescue;
    905 alone; 727 ark; 3519 glory; 3709 palm; 8081 oil; 5612a book; 6942 be holy; 4399 work;
    1755 generation; 1984b praise; 5048 opposite; 3588b but; 518b but; 5265 set out; 2691a court;
    2583 encamp; 4605 above; 3426 there is; 1254a create; 7843 destroy; 4908 tabernacle;
    1875 seek; 5650 servant; 4503 offering
"""

GLOSSES = dict(entry.strip().split(" ", 1) for entry in _GLOSSES.split(";"))
